package org.ibtwin.sim.internal.engine;

import java.util.List;
import org.ibtwin.sim.CongestionTree;

/**
 * Looks for congestion trees now and then, and tells the jobs that are running.
 *
 * <p>It counts events and not time, so it looks where the traffic is and costs a fixed small share of a run. The count
 * is the same for any number of threads. The gaps start short and grow, so that brief jobs and faults are seen too. A look
 * costs little for an idle link, and much for one that may be congested.
 */
final class CongestionWatch {
    private static final long FIRST_GAP_EVENTS = 256;
    private static final int FIRST_GROWTH = 8;
    private static final long GAP_EVENTS_PER_LINK = 64;
    private static final long GAP_EVENTS_PER_USED_PORT = 2048;

    private final Network network;
    private final Blueprint blueprint;
    private final long affordableGapEvents;
    private long gapEvents = FIRST_GAP_EVENTS;
    private long events;

    CongestionWatch(Network network, Blueprint blueprint) {
        this.network = network;
        this.blueprint = blueprint;
        affordableGapEvents = GAP_EVENTS_PER_LINK * blueprint.fabric().links().size();
    }

    void restart() {
        gapEvents = FIRST_GAP_EVENTS;
        events = 0;
    }

    void afterWindow(long nowPs, int windowEvents, List<RunningJob> jobs) {
        events += windowEvents;
        if (events >= gapEvents && !jobs.isEmpty()) {
            events = 0;
            gapEvents = nextGapEvents();
            List<CongestionTree> trees = new TreeFinder(network, blueprint).trees(nowPs);
            for (RunningJob job : jobs) {
                job.congestion.add(trees);
            }
        }
    }

    /** Once gaps only double, no more than half of a run follows the last look. */
    private long nextGapEvents() {
        if (gapEvents < affordableGapEvents) {
            return FIRST_GROWTH * gapEvents;
        }
        long longestEvents = affordableGapEvents;
        for (LinkPort port : network.ports()) {
            longestEvents += port.hasSent() ? GAP_EVENTS_PER_USED_PORT : 0;
        }
        return Math.min(2 * gapEvents, longestEvents);
    }
}
