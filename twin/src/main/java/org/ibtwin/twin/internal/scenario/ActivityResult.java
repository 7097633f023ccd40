package org.ibtwin.twin.internal.scenario;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ibtwin.sim.internal.engine.Stall;
import org.ibtwin.twin.JobResult;
import org.ibtwin.workload.StreamResult;

/**
 * How one workload of a scenario ran.
 *
 * @param alone how the job runs without the other workloads, if there are any
 * @param before from its start until the first fault that struck while it ran
 * @param after from when it had recovered from the last such fault until its end
 */
public record ActivityResult(
        Activity activity,
        JobResult job,
        Optional<JobResult> alone,
        List<StreamResult> streams,
        Optional<Stall> longestStall,
        Optional<Throughput> before,
        Optional<Throughput> after) {
    public ActivityResult {
        streams = List.copyOf(streams);
    }

    /**
     * The payload that all ranks together delivered in some time.
     *
     * @param isCatchingUp whether the ranks were working off a backlog all the while
     */
    public record Throughput(long fromPs, long toPs, long bytes, boolean isCatchingUp) {
        public double gbps() {
            return bytes * 8e3 / (toPs - fromPs);
        }
    }

    ActivityResult withAlone(JobResult byItself) {
        return new ActivityResult(activity, job, Optional.of(byItself), streams, longestStall, before, after);
    }

    /** Tells whether it had done all its work when another began. */
    boolean precedes(ActivityResult other) {
        return job.isComplete() && activity.startPs() + job.completionPs() < other.activity.startPs();
    }

    /** Returns the time of its last delivery, by the run's clock. */
    public long endPs() {
        return activity.startPs() + job.simulation().completionPs();
    }

    public long longestStallPs() {
        return longestStall.map(Stall::lengthPs).orElse(0L);
    }

    /** Returns how many times as long the job takes as it does alone, if it completes both ways. */
    public OptionalDouble slowdown() {
        return alone.stream()
                .filter(baseline -> job.isComplete() && baseline.isComplete() && baseline.completionPs() > 0)
                .mapToDouble(baseline -> (double) job.completionPs() / baseline.completionPs())
                .findFirst();
    }

    /** Returns the throughput after the faults as a share of that before. */
    public OptionalDouble throughputKept() {
        return before.isPresent() && after.isPresent() && before.get().bytes() > 0
                ? OptionalDouble.of(after.get().gbps() / before.get().gbps())
                : OptionalDouble.empty();
    }
}
