package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs programs in a scratch folder, one at a time, and times each as a whole process. */
final class Runner {
    private static final int POLL_MILLIS = 50;

    /** One run of ibtwin, and the JSON that it printed. */
    record Outcome(Timing timing, JsonNode json) {
        /** Makes sure that what was timed is the work that the case names. */
        Outcome require(String key, long expected) {
            if (json.required(key).asLong() != expected) {
                throw new IllegalStateException(key + " is " + json.get(key) + ", and should be " + expected);
            }
            return this;
        }
    }

    /** One timed run, for which it is given a runner that repeats nothing. */
    interface Trial {
        Timing run(Runner once) throws IOException, InterruptedException;
    }

    private final Path launcher;
    private final Path scratch;
    private final int runs;
    private final int status;

    Runner(Path launcher, Path scratch, int runs) {
        this(launcher, scratch, runs, 0);
    }

    private Runner(Path launcher, Path scratch, int runs, int status) {
        this.launcher = launcher;
        this.scratch = scratch;
        this.runs = runs;
        this.status = status;
    }

    Path launcher() {
        return launcher;
    }

    Runner once() {
        return new Runner(launcher, scratch, 1, status);
    }

    /** Returns one for commands that are meant to end with bad news. */
    Runner findingFaults() {
        return new Runner(launcher, scratch, runs, 1);
    }

    /** Returns the median run by wall time. */
    Outcome ibtwin(String javaOptions, Object... arguments) throws IOException, InterruptedException {
        return ibtwin(outcome -> outcome.timing().seconds(), javaOptions, arguments);
    }

    /** Returns the median run by a measure. */
    Outcome ibtwin(ToDoubleFunction<Outcome> measure, String javaOptions, Object... arguments)
            throws IOException, InterruptedException {
        ProcessBuilder command = command(launcher, arguments);
        command.command().add("--json");
        command.environment().put("IBTWIN_JAVA_OPTS", javaOptions);
        List<Outcome> outcomes = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            outcomes.add(new Outcome(time(command), JsonMapper.shared().readTree(output())));
        }
        return median(outcomes, measure);
    }

    /** Returns the median time of each. They take turns, since a shared machine changes speed from minute to minute. */
    List<Timing> inTurns(List<Trial> trials) throws IOException, InterruptedException {
        List<List<Timing>> byTrial = new ArrayList<>();
        trials.forEach(_ -> byTrial.add(new ArrayList<>()));
        for (int run = 0; run < runs; run++) {
            for (int trial = 0; trial < trials.size(); trial++) {
                byTrial.get(trial).add(trials.get(trial).run(once()));
            }
        }
        return byTrial.stream().map(timings -> median(timings, Timing::seconds)).toList();
    }

    /** Runs another program once. */
    Timing peer(Path program, Object... arguments) throws IOException, InterruptedException {
        return time(command(program.toAbsolutePath(), arguments));
    }

    /** Returns the file that holds the last run's standard output. */
    Path output() {
        return scratch.resolve("out");
    }

    private static <T> T median(List<T> all, ToDoubleFunction<T> measure) {
        return all.stream().sorted(Comparator.comparingDouble(measure)).toList().get(all.size() / 2);
    }

    private ProcessBuilder command(Path program, Object... arguments) {
        List<String> words = new ArrayList<>(List.of(program.toString()));
        Stream.of(arguments).map(String::valueOf).forEach(words::add);
        return new ProcessBuilder(words)
                .directory(scratch.toFile())
                .redirectOutput(output().toFile())
                .redirectError(scratch.resolve("err").toFile());
    }

    private Timing time(ProcessBuilder command) throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        Process process = command.start();
        long peakBytes = 0;
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            peakBytes = Math.max(peakBytes, peakBytes(process));
        }
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        if (process.exitValue() != status) {
            throw new IllegalStateException(command.command() + " ended with status " + process.exitValue() + ": "
                    + Files.readString(scratch.resolve("err")));
        }
        return new Timing(seconds, peakBytes);
    }

    private static long peakBytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException _) {
            return 0; // The process has just ended, or this is not Linux.
        }
    }
}
