package org.ibtwin.twin.internal.scenario;

import java.util.Optional;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;
import org.ibtwin.twin.internal.scenario.Deliveries.Reading;

/** Reads a job that goes as fast as it can, up to its last delivery. */
final class FixedWorkMeter extends ThroughputMeter {
    FixedWorkMeter(LiveJob job) {
        super(job);
    }

    @Override
    Optional<Throughput> since(long recoveredPs, SimulationResult run) {
        if (run.failedMessages() > 0) {
            return Optional.empty(); // What it still delivered, such as within its hosts, tells nothing of the fabric.
        }
        Reading end = read(job.startPs() + run.completionPs());
        return deliveries.nearest(recoveredPs, end.timePs()).map(first -> between(first, end, false));
    }
}
