package org.ibtwin.twin.internal.sweep;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import org.ibtwin.twin.internal.scenario.yaml.Variant;
import org.jspecify.annotations.Nullable;

/** Does runs of a study in this process. One that goes wrong gives an error as its result, and harms no other. */
public final class Runner {
    private final Study study;
    private final BooleanSupplier isStopped;

    /** Failures change fastest, so the next run mostly needs the routed scenario of the last. */
    private volatile @Nullable Prepared last;

    private record Prepared(Variant variant, long seed, ScenarioFile file) {}

    /** Once it is stopped, the runs under way are broken off, and give nothing. */
    public Runner(Study study, BooleanSupplier isStopped) {
        this.study = study;
        this.isStopped = isStopped;
    }

    /** Hands on each result as soon as it is there, from any thread. */
    public void runAll(List<Run> runs, int threads, BiConsumer<Run, RunResult> results) {
        int workers = Math.clamp(runs.size(), 1, threads);
        AtomicInteger next = new AtomicInteger();
        Runnable work = () -> {
            for (int i = next.getAndIncrement();
                    i < runs.size() && !isStopped.getAsBoolean();
                    i = next.getAndIncrement()) {
                Run run = runs.get(i);
                run(run, threads / workers).ifPresent(result -> results.accept(run, result));
            }
        };
        try (ForkJoinPool pool = new ForkJoinPool(workers)) {
            Stream.generate(() -> pool.submit(work)).limit(workers).toList().forEach(task -> task.join());
        }
    }

    public Optional<RunResult> run(Run run, int threads) {
        try {
            ScenarioFile file = prepare(run);
            Scenario scenario = run.failures().addTo(file.scenario());
            Outcome outcome = scenario.withSettings(scenario.settings().withThreads(threads))
                    .run(this::breakOffIfStopped);
            study.requireUnchanged(run.variant());
            return Optional.of(RunResult.of(outcome, !scenario.faults().isEmpty(), file.notices()));
        } catch (RuntimeException | OutOfMemoryError | AssertionError | StackOverflowError e) {
            return isStopped.getAsBoolean() ? Optional.empty() : Optional.of(RunResult.error(explain(e)));
        }
    }

    private ScenarioFile prepare(Run run) {
        Prepared prepared = last;
        if (prepared == null || !prepared.variant.equals(run.variant()) || prepared.seed != run.seed()) {
            last = null;
            prepared = new Prepared(run.variant(), run.seed(), run.variant().read(run.seed(), this::breakOffIfStopped));
            last = prepared;
        }
        return prepared.file;
    }

    private void breakOffIfStopped(double shareDone) {
        if (isStopped.getAsBoolean()) {
            throw new CancellationException("stopped at " + shareDone);
        }
    }

    private static String explain(Throwable failure) {
        if (failure instanceof InputException) {
            return String.valueOf(failure.getMessage());
        }
        if (Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(OutOfMemoryError.class::isInstance)) {
            return "out of memory; allow more, or do fewer runs at once with --threads";
        }
        return "this is a bug in ibtwin; please report it with the study and what follows: " + failure + " at "
                + Stream.of(failure.getStackTrace()).limit(3).toList();
    }
}
