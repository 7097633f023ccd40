package org.ibtwin.app.internal.sweep;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.twin.internal.sweep.Run;
import org.ibtwin.twin.internal.sweep.Study;

/** Submits the runs of a study that have no result and are in no job yet, and waits for them. */
public final class SlurmSweep {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    /** A controller that restarts does not answer for some minutes. */
    private static final int MOST_FAILED_POLLS = 20;

    /** Reasons to wait that time alone does not mend. */
    private static final Pattern STUCK =
            Pattern.compile("Partition.*|JobHeld.*|BadConstraints|Invalid.*|.*PerJob.*|.*held.*");

    private final Study study;
    private final ResultFolder results;
    private final JobArrays arrays;
    private final Console console;
    private final CountDownLatch stopped;

    /** Once it is stopped, it submits no more, and cancels the folder's jobs. */
    public SlurmSweep(Study study, ResultFolder results, Console console, CountDownLatch stopped) {
        this.study = study;
        this.results = results;
        this.arrays = new JobArrays(results);
        this.console = console;
        this.stopped = stopped;
    }

    public void run(Path studyFile, Program program, SlurmArguments options) {
        try {
            results.whileLocked(
                    () -> submitMissing(studyFile, program, options), notice -> console.notices(List.of(notice)));
            if (!options.isDetached()) {
                await();
            }
        } catch (InputException | IllegalStateException e) {
            // Ctrl-C reaches sbatch and squeue too, and no file can be started after it.
            if (!isStoppedWithin(FIRST_PAUSE)) {
                throw e;
            }
        }
        if (stopped.getCount() == 0) {
            console.remark("Cancelled " + Listing.count(arrays.cancel(), "job") + ".");
        }
    }

    /** The queue is read first, or a job that ends in between would be in neither place. */
    private void submitMissing(Path studyFile, Program program, SlurmArguments options) {
        List<String> forSbatch = options.forSbatch();
        Optional<Duration> timeLimit = options.timeLimit();
        Set<String> queued = idsIn(JobArrays.active(arrays.tasks()));
        Set<String> stored = results.storedIds();
        List<Run> toDo = results.toDo(study.runs());
        List<Run> missing =
                toDo.stream().filter(run -> !queued.contains(run.id())).toList();
        console.remark(Listing.count(study.runs().size(), "run") + ": "
                + Text.format(
                        "%,d to submit, %,d already in the queue.", missing.size(), toDo.size() - missing.size()));
        if (missing.isEmpty()) {
            return;
        }
        missing.stream().filter(run -> stored.contains(run.id())).forEach(results::forget);
        int runsPerJob = options.runsPerJob().orElseGet(() -> Packing.runsPerJob(study, missing, timeLimit));
        List<String> command = command(studyFile, program, options);
        Packing.deal(missing, runsPerJob, options.maxJobs()).stream()
                .gather(Gatherers.windowFixed(Slurm.arrayLimit()))
                .takeWhile(_ -> stopped.getCount() > 0)
                .forEach(tasks -> console.remark("Submitted array " + arrays.submit(tasks, command, forSbatch) + ": "
                        + Listing.count(tasks.size(), "job") + " of up to "
                        + Listing.count(tasks.getFirst().size(), "run") + "."));
    }

    private List<String> command(Path studyFile, Program program, SlurmArguments options) {
        List<String> command = new ArrayList<>(
                options.launcher == null
                        ? program.commandFrom(arrays.folder())
                        : List.of(options.launcher.toAbsolutePath().toString()));
        command.addAll(List.of(
                "sweep",
                studyFile.toString(),
                "-o",
                results.path().toAbsolutePath().toString()));
        return command;
    }

    private void await() {
        Set<String> wanted = study.runs().stream().map(Run::id).collect(Collectors.toSet());
        wanted.removeAll(results.storedIds());
        Set<String> told = new HashSet<>();
        List<Slurm.Task> tasks;
        try (Progress progress = console.progress("waiting for Slurm")) {
            Duration pause = FIRST_PAUSE;
            for (tasks = poll(); !Collections.disjoint(idsIn(JobArrays.active(tasks)), wanted); tasks = poll()) {
                tellIfStuck(tasks, told);
                progress.accept((double) results.storedIds().stream()
                                .filter(wanted::contains)
                                .count()
                        / wanted.size());
                if (isStoppedWithin(pause)) {
                    return;
                }
                pause = Collections.min(List.of(pause.plus(pause.dividedBy(10)), LONGEST_PAUSE));
            }
        }
        wanted.removeAll(results.storedIds());
        explain(tasks, wanted);
    }

    private List<Slurm.Task> poll() {
        for (int failed = 1; ; failed++) {
            try {
                return arrays.tasks();
            } catch (InputException e) {
                if (failed == MOST_FAILED_POLLS || isStoppedWithin(LONGEST_PAUSE)) {
                    throw new InputException(e.getMessage() + ". The jobs go on; run this again to wait for them", e);
                }
            }
        }
    }

    private void tellIfStuck(List<Slurm.Task> tasks, Set<String> told) {
        for (Slurm.Task task : JobArrays.active(tasks)) {
            if (STUCK.matcher(task.reason()).matches() && told.add(task.reason())) {
                console.notices(List.of(Notice.warning(
                        "job-stuck",
                        "job " + task.jobId() + " may never start (" + task.reason()
                                + "); cancel it with Ctrl-C, and check --time and --partition")));
            }
        }
    }

    /** Tells of the latest job of each state that left runs undone. */
    private void explain(List<Slurm.Task> tasks, Set<String> undone) {
        Set<String> states = new HashSet<>();
        for (Slurm.Task task : tasks.stream()
                .sorted(Comparator.comparingLong(Slurm.Task::jobId).reversed())
                .toList()) {
            if (undone.removeAll(Set.copyOf(arrays.idsOf(task))) && states.add(task.state())) {
                String advice = switch (task.state()) {
                    case "TIMEOUT" -> "give more --time, or fewer --runs-per-job";
                    case "COMPLETED" -> "the study's files changed while it waited, so run this again";
                    case "OUT_OF_MEMORY" -> "give more --mem";
                    default ->
                        Files.exists(arrays.logOf(task))
                                ? "see " + arrays.logOf(task)
                                : "it left no log, so it never started or its node does not see " + results.path();
                };
                console.notices(List.of(Notice.warning(
                        "job-ended-early",
                        "job " + task.jobId() + "_" + task.index() + " ended as " + task.state() + " with runs undone; "
                                + advice)));
            }
        }
    }

    private Set<String> idsIn(List<Slurm.Task> tasks) {
        return tasks.stream().flatMap(task -> arrays.idsOf(task).stream()).collect(Collectors.toSet());
    }

    private boolean isStoppedWithin(Duration time) {
        try {
            return stopped.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
