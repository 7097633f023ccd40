package org.ibtwin.twin.internal.scenario;

import java.util.Optional;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;
import org.ibtwin.twin.internal.scenario.Deliveries.Reading;
import org.jspecify.annotations.Nullable;

/** Reads traffic that is posted at random: while that goes on, and once any backlog is worked off. */
final class PacedMeter extends ThroughputMeter {
    /** Chance moves a count of so many by 2%. */
    private static final int ENOUGH_MESSAGES = 2500;

    private final long lastPostPs;

    /** A job that was over by then was not read. */
    private @Nullable Reading atLastPost;

    PacedMeter(LiveJob job, long postingPs, Testbed testbed) {
        super(job);
        lastPostPs = job.startPs() + postingPs;
        testbed.schedule(lastPostPs, () -> atLastPost = read(lastPostPs));
    }

    @Override
    Optional<Throughput> since(long recoveredPs, SimulationResult run) {
        Reading end = atLastPost == null ? read(lastPostPs) : atLastPost;
        double messageBytes = messageBytes(run);
        return deliveries
                .firstSettled(recoveredPs, end, messageBytes)
                .or(() -> deliveries.firstWithin(recoveredPs, lastPostPs))
                .map(first -> between(first, end, Deliveries.worksOffBacklog(first, end, messageBytes)));
    }

    @Override
    Optional<String> doubt(Optional<Throughput> after, SimulationResult run) {
        if (before().isEmpty() || after.isEmpty()) {
            return postingEndedTooSoon(after);
        }
        long earlyBytes = before().orElseThrow().bytes();
        long lateBytes = after.get().bytes();
        long messages = Math.round(Math.min(earlyBytes, lateBytes) / messageBytes(run));
        if (messages >= ENOUGH_MESSAGES) {
            return Optional.empty();
        }
        String few = "delivers only about " + Listing.count(messages, "message");
        String chance = Math.round(100 / Math.sqrt(Math.max(1.0, (double) messages))) + "%";
        if (earlyBytes < lateBytes) {
            return Optional.of(few + " before the first fault, so that throughput is too low from the start-up,"
                    + " and chance moves it by " + chance + "; give a later fault");
        }
        return Optional.of(few + " after the faults, so chance alone moves that throughput by " + chance
                + "; let the faults end, and give a longer duration");
    }

    private double messageBytes(SimulationResult run) {
        return Math.max(1, (double) job.postedBytes() / Math.max(1, run.messages()));
    }
}
