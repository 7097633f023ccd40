package org.ibtwin.twin.internal.scenario;

import java.util.Optional;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;
import org.ibtwin.twin.internal.scenario.Deliveries.Reading;
import org.ibtwin.workload.internal.streams.Streams;

/**
 * Reads streams while they are posted, and once any backlog is worked off. It reads only where a period ends, since a part
 * of one would show a change where there is none.
 */
final class StreamsMeter extends ThroughputMeter {
    private final Streams streams;
    private final long periodPs;
    private final long endOfLastPeriodPs;
    private Reading lastPeriod = atStart();

    StreamsMeter(LiveJob job, Streams streams, Testbed testbed) {
        super(job);
        this.streams = streams;
        periodPs = streams.longestPeriodPs();
        endOfLastPeriodPs = job.startPs() + streams.durationPs() - streams.durationPs() % periodPs;
        awaitPeriod(testbed);
    }

    @Override
    void onLull(long untilPs) {
        // It may end within a period.
    }

    @Override
    Reading latestBy(long nowPs) {
        return nowPs == lastPeriod.timePs() + periodPs ? read(nowPs) : lastPeriod;
    }

    @Override
    Optional<Throughput> since(long recoveredPs, SimulationResult run) {
        // A job that was over by then was not read.
        Reading end = lastPeriod.timePs() == endOfLastPeriodPs ? lastPeriod : read(endOfLastPeriodPs);
        Optional<Reading> calm = deliveries.firstCalm(recoveredPs, streams.mostBytesPerPeriod(), periodPs);
        return calm.or(() -> deliveries.firstWithin(recoveredPs, endOfLastPeriodPs))
                .map(first -> between(first, end, calm.isEmpty() && exceedsOffer(first, end)));
    }

    @Override
    Optional<String> doubt(Optional<Throughput> after, SimulationResult run) {
        return postingEndedTooSoon(after);
    }

    private boolean exceedsOffer(Reading first, Reading last) {
        return (double) (last.bytes() - first.bytes()) * periodPs
                > streams.mostBytesPerPeriod() * (last.timePs() - first.timePs());
    }

    private void awaitPeriod(Testbed testbed) {
        long timePs = lastPeriod.timePs() + periodPs;
        if (timePs <= endOfLastPeriodPs) {
            testbed.schedule(timePs, () -> {
                lastPeriod = read(timePs);
                deliveries.offer(lastPeriod);
                awaitPeriod(testbed);
            });
        }
    }
}
