package org.ibtwin.twin.internal.scenario;

import java.util.Optional;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;
import org.ibtwin.twin.internal.scenario.Deliveries.Reading;

/** Reads a job that goes as fast as it can, up to its last delivery. */
final class FixedWorkMeter extends ThroughputMeter {
    /** In less, such as after the last packets have timed out, one would measure a latency. */
    private static final long SHORTEST_PS = 30_000_000;

    FixedWorkMeter(LiveJob job) {
        super(job);
    }

    /** Traffic within hosts comes in bursts, and no fault of the fabric touches it. */
    @Override
    Reading read(long timePs) {
        return new Reading(timePs, job.fabricBytes(), job.postedBytes());
    }

    @Override
    Optional<Throughput> since(long recoveredPs, SimulationResult run) {
        if (run.failedMessages() > 0) {
            return Optional.empty(); // Its last delivery is not its end.
        }
        Reading end = read(job.startPs() + run.completionPs());
        return deliveries.firstWithin(recoveredPs, end.timePs()).map(first -> between(first, end, false));
    }

    @Override
    boolean isLongEnough(Throughput measured) {
        return measured.toPs() - measured.fromPs() >= SHORTEST_PS;
    }
}
