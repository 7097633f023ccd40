package org.ibtwin.sim.internal.flow;

import org.ibtwin.sim.internal.engine.RankRules;
import org.ibtwin.workload.Rank;

/** Something that is due on the hosts' side. It keeps its job running until then, unless that is stopped. */
abstract class HostEvent extends Timeline.Timer {
    private final FlowJob job;

    HostEvent(FlowJob job) {
        this.job = job;
    }

    static HostEvent of(FlowJob job, Runnable action) {
        return new HostEvent(job) {
            @Override
            void happen() {
                action.run();
            }
        };
    }

    abstract void happen();

    final void scheduleAt(long timePs) {
        if (timePs - job.startPs() > Rank.MAX_TIME_PS) {
            throw RankRules.tooLong();
        }
        job.tally.countHostEvents(1);
        job.network.timeline.set(this, timePs);
    }

    @Override
    final void fire() {
        job.tally.countHostEvents(-1);
        if (!job.isStopped()) {
            happen();
        }
    }
}
