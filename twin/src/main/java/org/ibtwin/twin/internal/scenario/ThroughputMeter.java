package org.ibtwin.twin.internal.scenario;

import java.util.Optional;
import java.util.OptionalLong;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.engine.PathEvent;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;
import org.ibtwin.twin.internal.scenario.Deliveries.Reading;
import org.ibtwin.workload.internal.streams.Streams;

/**
 * Measures what a workload delivers before its first fault and after its last recovery. Streams are read only where a
 * period ends, since a part of one would show a change where there is none. They and other traffic with a pace of its own
 * are read while they are posted, and once any backlog is worked off.
 */
final class ThroughputMeter {
    /** Chance moves a count of so many by 2%. */
    private static final int ENOUGH_MESSAGES = 2500;

    private final LiveJob job;
    private final long startPs;
    private final Optional<Streams> streams;
    private final Deliveries deliveries = new Deliveries();
    private final OptionalLong postingPs;
    private Reading lastPeriod;
    private Optional<Throughput> before = Optional.empty();
    private long lastFaultPs = -1;

    /** Starts with the job. */
    ThroughputMeter(LiveJob job, Load load, OptionalLong postingPs, Testbed testbed) {
        this.job = job;
        startPs = testbed.nowPs();
        streams = load instanceof Load.OfStreams periodic ? Optional.of(periodic.streams()) : Optional.empty();
        this.postingPs = postingPs;
        lastPeriod = new Reading(startPs, 0, 0);
        postingPs.ifPresent(
                lengthPs -> testbed.schedule(startPs + lengthPs, () -> lastPeriod = read(startPs + lengthPs)));
        streams.ifPresent(periodic -> awaitPeriod(periodic, testbed));
    }

    /** Notes that a fault begins or ends now. */
    void onFault(long nowPs) {
        if (!job.isRunning()) {
            return;
        }
        boolean isMidPeriod = streams.filter(periodic -> nowPs != lastPeriod.timePs() + periodic.longestPeriodPs())
                .isPresent();
        Reading reading = isMidPeriod ? lastPeriod : read(nowPs);
        if (lastFaultPs < 0 && reading.timePs() > startPs) {
            before = Optional.of(between(new Reading(startPs, 0, 0), reading, false));
        }
        lastFaultPs = nowPs;
    }

    /** Notes that nothing more will be delivered up to a time. */
    void onLull(long untilPs) {
        if (lastFaultPs >= 0 && streams.isEmpty() && job.isRunning()) {
            deliveries.offer(read(untilPs));
        }
    }

    Optional<Throughput> before() {
        return before;
    }

    Optional<Throughput> after(SimulationResult run) {
        long recoveredPs = job.pathEvents().stream()
                .filter(event -> event.kind() == PathEvent.Kind.RESUMED)
                .mapToLong(PathEvent::timePs)
                .reduce(lastFaultPs, Math::max);
        if (postingPs.isPresent()) {
            return whilePosting(recoveredPs, endAt(startPs + postingPs.getAsLong()), messageBytes(run));
        }
        long endPs = streams.map(this::endOfLastPeriodPs).orElse(job.startPs() + run.completionPs());
        Reading end = endAt(endPs);
        Optional<Reading> calm = streams.flatMap(periodic ->
                deliveries.firstCalm(recoveredPs, periodic.mostBytesPerPeriod(), periodic.longestPeriodPs()));
        return calm.or(() -> deliveries.nearest(recoveredPs, endPs))
                .filter(first -> lastFaultPs >= 0 && first.timePs() >= lastFaultPs)
                .map(first -> between(first, end, exceedsOffer(first, end) && calm.isEmpty()));
    }

    /** Tells why the two throughputs of traffic that is posted at random cannot well be compared, if that is so. */
    Optional<String> doubt(Optional<Throughput> after, SimulationResult run) {
        if (postingPs.isEmpty() || before.isEmpty()) {
            return Optional.empty();
        }
        if (after.isEmpty()) {
            return Optional.of("had stopped posting by the last fault or recovery, so it has no throughput after;"
                    + " let the faults end, and give a longer duration");
        }
        boolean isEarly = before.get().bytes() < after.get().bytes();
        long messages = Math.round((isEarly ? before : after).orElseThrow().bytes() / messageBytes(run));
        if (messages >= ENOUGH_MESSAGES) {
            return Optional.empty();
        }
        String few = "delivers only about " + Listing.count(messages, "message");
        String chance = Math.round(100 / Math.sqrt(Math.max(1.0, (double) messages))) + "%";
        return Optional.of(
                isEarly
                        ? few
                                + " before the first fault, so that throughput is too low from the start-up, and chance moves it by "
                                + chance + "; give a later fault"
                        : few + " after the faults, so chance alone moves that throughput by " + chance
                                + "; let the faults end, and give a longer duration");
    }

    private double messageBytes(SimulationResult run) {
        return Math.max(1, (double) job.postedBytes() / Math.max(1, run.messages()));
    }

    private Optional<Throughput> whilePosting(long recoveredPs, Reading end, double messageBytes) {
        return deliveries
                .firstSettled(recoveredPs, end, messageBytes)
                .or(() -> deliveries.nearest(recoveredPs, end.timePs()))
                .filter(first -> lastFaultPs >= 0 && first.timePs() >= recoveredPs)
                .map(first -> between(first, end, Deliveries.worksOffBacklog(first, end, messageBytes)));
    }

    /** A job that was over by then was not read. */
    private Reading endAt(long endPs) {
        return lastPeriod.timePs() == endPs ? lastPeriod : read(endPs);
    }

    private Reading read(long timePs) {
        return new Reading(timePs, job.deliveredBytes(), job.postedBytes());
    }

    private boolean exceedsOffer(Reading first, Reading last) {
        return streams.filter(periodic -> (double) (last.bytes() - first.bytes()) * periodic.longestPeriodPs()
                        > periodic.mostBytesPerPeriod() * (last.timePs() - first.timePs()))
                .isPresent();
    }

    private void awaitPeriod(Streams periodic, Testbed testbed) {
        long timePs = lastPeriod.timePs() + periodic.longestPeriodPs();
        if (timePs <= endOfLastPeriodPs(periodic)) {
            testbed.schedule(timePs, () -> {
                lastPeriod = read(timePs);
                deliveries.offer(lastPeriod);
                awaitPeriod(periodic, testbed);
            });
        }
    }

    private long endOfLastPeriodPs(Streams periodic) {
        return startPs + periodic.durationPs() - periodic.durationPs() % periodic.longestPeriodPs();
    }

    private static Throughput between(Reading first, Reading last, boolean isCatchingUp) {
        return new Throughput(first.timePs(), last.timePs(), last.bytes() - first.bytes(), isCatchingUp);
    }
}
