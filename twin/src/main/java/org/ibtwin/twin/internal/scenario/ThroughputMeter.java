package org.ibtwin.twin.internal.scenario;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.engine.PathEvent;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;
import org.ibtwin.twin.internal.scenario.Deliveries.Reading;

/** Measures what a workload delivers before its first fault and after its last recovery. */
abstract sealed class ThroughputMeter permits FixedWorkMeter, PacedMeter, StreamsMeter {
    final LiveJob job;
    final Deliveries deliveries = new Deliveries();

    private Optional<Throughput> before = Optional.empty();
    private long lastFaultPs = -1;

    ThroughputMeter(LiveJob job) {
        this.job = job;
    }

    /** Starts with the job. */
    static ThroughputMeter of(LiveJob job, Load load, OptionalLong postingPs, Testbed testbed) {
        if (load instanceof Load.OfStreams periodic) {
            return new StreamsMeter(job, periodic.streams(), testbed);
        }
        return postingPs.isPresent() ? new PacedMeter(job, postingPs.getAsLong(), testbed) : new FixedWorkMeter(job);
    }

    /**
     * Notes that a fault begins or ends now.
     *
     * @param endsOldFault whether one ends that the job has started under, and so was never seen without
     */
    final void onFault(long nowPs, boolean endsOldFault) {
        if (!job.isRunning()) {
            return;
        }
        Reading reading = latestBy(nowPs);
        if (endsOldFault) {
            before = Optional.empty();
        } else if (lastFaultPs < 0 && reading.timePs() > job.startPs()) {
            before = Optional.of(between(atStart(), reading, false)).filter(this::isLongEnough);
        }
        lastFaultPs = nowPs;
    }

    /** Notes that nothing more will be delivered up to a time. */
    void onLull(long untilPs) {
        if (lastFaultPs >= 0 && job.isRunning()) {
            deliveries.offer(read(untilPs));
        }
    }

    final Optional<Throughput> before() {
        return before;
    }

    final Optional<Throughput> after(SimulationResult run, List<PathEvent> events) {
        if (lastFaultPs < 0) {
            return Optional.empty();
        }
        long recoveredPs = events.stream()
                .filter(event -> event.kind() == PathEvent.Kind.RESUMED || event.kind() == PathEvent.Kind.MENDED)
                .mapToLong(PathEvent::timePs)
                .reduce(lastFaultPs, Math::max);
        return since(recoveredPs, run).filter(this::isLongEnough);
    }

    /** Tells why the two throughputs cannot well be compared, if that is so. */
    Optional<String> doubt(Optional<Throughput> after, SimulationResult run) {
        return Optional.empty();
    }

    /** Is for traffic that is posted for a time. */
    final Optional<String> postingEndedTooSoon(Optional<Throughput> after) {
        return before.isPresent() && after.isEmpty()
                ? Optional.of("had stopped posting by the last fault or recovery, so it has no throughput after;"
                        + " let the faults end, and give a longer duration")
                : Optional.empty();
    }

    boolean isLongEnough(Throughput measured) {
        return true;
    }

    abstract Optional<Throughput> since(long recoveredPs, SimulationResult run);

    /** Returns the last reading that counts, of those up to now. */
    Reading latestBy(long nowPs) {
        return read(nowPs);
    }

    final Reading atStart() {
        return new Reading(job.startPs(), 0, 0);
    }

    Reading read(long timePs) {
        return new Reading(timePs, job.deliveredBytes(), job.postedBytes());
    }

    static Throughput between(Reading first, Reading last, boolean isCatchingUp) {
        return new Throughput(first.timePs(), last.timePs(), last.bytes() - first.bytes(), isCatchingUp);
    }
}
