package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.OutputFiles;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Text;
import org.ibtwin.app.internal.page.HtmlReport;
import org.ibtwin.app.internal.sweep.JobArrays;
import org.ibtwin.app.internal.sweep.Program;
import org.ibtwin.app.internal.sweep.ResultFolder;
import org.ibtwin.app.internal.sweep.SlurmArguments;
import org.ibtwin.app.internal.sweep.SlurmSweep;
import org.ibtwin.app.internal.sweep.StudyTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.twin.internal.sweep.Run;
import org.ibtwin.twin.internal.sweep.RunResult;
import org.ibtwin.twin.internal.sweep.Runner;
import org.ibtwin.twin.internal.sweep.Study;
import org.ibtwin.twin.internal.sweep.Summary;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Runs a scenario over a grid of values, seeds and failures, here or on Slurm, and gathers the results. Run it again to do only what is missing or has changed.",
        footer = {
            "  ibtwin sweep examples/study.yaml",
            "  ibtwin sweep study.yaml --on slurm --partition cpu --time 30 --mem 4G",
            "  ibtwin sweep study.yaml --on slurm --detach",
            "  ibtwin sweep study.yaml --gather"
        })
final class SweepCommand extends ReportingCommand {
    enum Place {
        LOCAL,
        SLURM;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(paramLabel = "STUDY", description = "A study file (.yaml).")
    Path file = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            order = 1,
            description = "The folder of the results. The default for NAME.yaml is NAME.results.")
    @Nullable
    Path output;

    @Option(names = "--on", paramLabel = "PLACE", order = 2, description = "local (the default) or slurm.")
    Place place = Place.LOCAL;

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = 3,
            description = "How many cores local runs share. The default is all.")
    @Nullable
    Integer threads;

    @Option(
            names = "--dry-run",
            order = 4,
            description = "Check each value and failure, and count the runs, but do none.")
    boolean dryRun;

    @Option(names = "--gather", order = 5, description = "Report the results so far, and start nothing.")
    boolean gather;

    @Option(names = "--cancel", order = 6, description = "Cancel the study's Slurm jobs. Its results stay.")
    boolean cancel;

    @Option(names = "--task", hidden = true)
    @Nullable
    String task;

    @Mixin
    SlurmArguments slurm = new SlurmArguments();

    private final CountDownLatch stopped = new CountDownLatch(1);

    @Override
    ExitStatus run(Console console) throws IOException {
        try {
            return super.run(console);
        } catch (CancellationException _) {
            return ExitStatus.STOPPED;
        }
    }

    @Override
    Report answer(Console console) {
        requireSense();
        ResultFolder results = new ResultFolder(output != null ? output : usualFolder());
        if (cancel) {
            int jobs = new JobArrays(results).cancel();
            return new Tally("cancelled_jobs", jobs, "Cancelled " + Listing.count(jobs, "job") + ".");
        }
        Program program = new Program(Main.class, Main.version());
        // Results quote files' names, which must read the same on a compute node.
        Study study = Study.read(file.toAbsolutePath(), program.build());
        if (dryRun) {
            study.requireAnyScenario();
            console.notices(study.file().notices());
            return new DryRun(study, results.toDo(study.runs()).size(), study.problems());
        }
        if (task != null) {
            List<Run> runs = results.toDo(new JobArrays(results).runsOf(task, study));
            untilSignal(console, () -> runHere(study, runs, results, console));
            return new Tally("runs", runs.size(), "Did " + Listing.count(runs.size(), "run") + ".");
        }
        if (!gather) {
            untilSignal(console, () -> runMissing(study, program, results, console));
        }
        if (slurm.isDetached()) {
            int toDo = results.toDo(study.runs()).size();
            return new Tally(
                    "missing_runs", toDo, "Use --gather to see the results so far, or leave out --detach to wait.");
        }
        return gathered(study, program, results, console);
    }

    private void runMissing(Study study, Program program, ResultFolder results, Console console) {
        study.requireAnyScenario();
        results.create();
        if (place == Place.SLURM) {
            new SlurmSweep(study, results, console, stopped).run(file.toAbsolutePath(), program, slurm);
            return;
        }
        results.whileLocked(
                () -> {
                    List<Run> runs = results.toDo(study.runs());
                    console.remark(progressOf(study, runs.size()));
                    runHere(study, runs, results, console);
                },
                notice -> console.notices(List.of(notice)));
    }

    private void runHere(Study study, List<Run> runs, ResultFolder results, Console console) {
        int cores = Objects.requireNonNullElse(threads, Runtime.getRuntime().availableProcessors());
        AtomicInteger done = new AtomicInteger();
        try (Progress progress = console.progress("running")) {
            new Runner(study, () -> stopped.getCount() == 0).runAll(runs, cores, (run, result) -> {
                results.save(run, result);
                progress.accept((double) done.incrementAndGet() / runs.size());
            });
        }
    }

    /** After Ctrl-C no file can be written, so that is the end, and a failure to write is no news. */
    private void untilSignal(Console console, Runnable work) {
        try (Termination termination = new Termination()) {
            termination.onSignal(stopped::countDown, false);
            try {
                work.run();
            } catch (InputException | IllegalStateException e) {
                if (stopped.getCount() > 0) {
                    throw e;
                }
            }
            if (stopped.getCount() == 0) {
                console.remark("Stopped. The runs that ended are kept, and the same command does the rest.");
                throw new CancellationException();
            }
        }
    }

    private Report gathered(Study study, Program program, ResultFolder results, Console console) {
        Summary summary = Summary.of(study, results::read);
        console.notices(summary.notices());
        StudyReport report = new StudyReport(summary, program.build(), results.path());
        if (summary.count(RunResult.Status.MISSING) == study.runs().size()) {
            // After an upgrade, the files that were gathered are all that can still be read of earlier runs.
            console.notices(
                    List.of(
                            new Notice(
                                    "no-results",
                                    results.path()
                                            + ": no run has a result for these inputs and this build of ibtwin, so no file was written")));
            return report;
        }
        StudyTables tables = new StudyTables(summary);
        Consumer<Json> record = json -> report.writeRecord(json, summary.notices());
        String title = summary.file().title().isEmpty()
                ? String.valueOf(file.getFileName())
                : summary.file().title();
        HtmlReport page = new HtmlReport("sweep", title, record, _ -> {}, report::writeText);
        results.create();
        try (OutputFiles files = new OutputFiles()) {
            files.writeText(results.path().resolve("runs.csv"), tables::writeRuns);
            files.writeText(results.path().resolve("summary.csv"), tables::writeSummary);
            files.writeText(results.path().resolve("results.json"), out -> Json.write(out, record));
            files.writeText(results.path().resolve("report.html"), out -> out.write(page.html()));
            files.commit();
        }
        return report;
    }

    private static String progressOf(Study study, int toDo) {
        return Listing.count(study.runs().size(), "run") + Text.format(": %,d to do.", toDo);
    }

    private Path usualFolder() {
        return Path.of(String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "") + ".results");
    }

    private void requireSense() {
        if (Stream.of(dryRun, gather, cancel, slurm.isDetached())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new InputException("give only one of --dry-run, --gather, --cancel and --detach");
        }
        if (place == Place.LOCAL && slurm.areGiven()) {
            throw new InputException("options such as --partition, --time and --detach are for Slurm; add --on slurm");
        }
        if (threads != null && place == Place.SLURM) {
            throw new InputException(
                    "--threads is for local runs; on Slurm, write --sbatch=--cpus-per-task=" + threads);
        }
        if (threads != null && threads < 1) {
            throw new InputException("--threads takes 1 or more, not " + threads);
        }
    }

    private record DryRun(Study study, int toDo, List<String> problems) implements Report {
        @Override
        public boolean isBadNews() {
            return !problems.isEmpty();
        }

        @Override
        public void writeText(Text text) {
            text.line(progressOf(study, toDo));
            problems.forEach(problem -> text.line(Style.BAD, "Some cannot run: " + problem));
        }

        @Override
        public void writeJson(Json json) {
            json.put("missing_runs", toDo).strings("problems", problems);
        }
    }

    /** The answer where there are no results to show. */
    private record Tally(String key, int count, String sentence) implements Report {
        @Override
        public void writeText(Text text) {
            text.line(sentence);
        }

        @Override
        public void writeJson(Json json) {
            json.put(key, count);
        }
    }
}
