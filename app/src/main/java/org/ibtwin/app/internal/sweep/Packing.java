package org.ibtwin.app.internal.sweep;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.twin.internal.sweep.Run;
import org.ibtwin.twin.internal.sweep.RunResult;
import org.ibtwin.twin.internal.sweep.Runner;
import org.ibtwin.twin.internal.sweep.Study;

/** Which runs share a job. A scheduler is poor at jobs of a second. */
final class Packing {
    private static final Duration JOB = Duration.ofMinutes(2);

    /** A login node is not for computing, so a trial is broken off after this long. */
    private static final Duration TRIAL = Duration.ofSeconds(3);

    /** Runs differ, and nodes may be slower than this one. */
    private static final int SAFETY_FACTOR = 4;

    private Packing() {}

    /** Times the first and the last run, since an axis mostly goes from light to heavy or back. */
    static int runsPerJob(Study study, List<Run> runs, Optional<Duration> limit) {
        return time(study, runs)
                .flatMap(first -> time(study, runs.reversed()).map(last -> Collections.max(List.of(first, last))))
                .map(longer -> fitting(longer, limit))
                .orElse(1);
    }

    /** Returns how long the first run takes that has a result, if it is short. */
    private static Optional<Duration> time(Study study, List<Run> runs) {
        long endNanos = System.nanoTime() + TRIAL.toNanos();
        Runner runner = new Runner(study, () -> System.nanoTime() - endNanos > 0);
        for (Run run : runs) {
            long startNanos = System.nanoTime();
            Optional<RunResult> result = runner.run(run, 1);
            if (result.isEmpty()) {
                break;
            }
            if (result.get().status().hasResult()) {
                return Optional.of(
                        Duration.ofNanos(System.nanoTime() - startNanos).plusMillis(1));
            }
        }
        return Optional.empty();
    }

    static int fitting(Duration run, Optional<Duration> limit) {
        Duration job = limit.map(time -> time.dividedBy(SAFETY_FACTOR))
                .filter(time -> time.compareTo(JOB) < 0)
                .orElse(JOB);
        return (int) Math.max(1, job.dividedBy(run));
    }

    /** Deals them out like cards, so that the heavy end of a grid is spread over all jobs. */
    static <T> List<List<T>> deal(List<T> runs, int runsPerJob, int maxJobs) {
        int jobs = Math.min(maxJobs, Math.ceilDiv(runs.size(), runsPerJob));
        return IntStream.range(0, jobs)
                .mapToObj(job -> IntStream.iterate(job, i -> i < runs.size(), i -> i + jobs)
                        .mapToObj(runs::get)
                        .toList())
                .toList();
    }
}
