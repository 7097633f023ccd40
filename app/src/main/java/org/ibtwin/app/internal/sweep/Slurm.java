package org.ibtwin.app.internal.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;

/** Slurm's own commands, as the PATH has them. What they refuse draws an {@link InputException} with their words. */
final class Slurm {
    private static final Pattern ARRAY_LIMIT =
            Pattern.compile("(?m)(?:^MaxArraySize\\s*=\\s*|\\bmax_array_tasks=)(\\d{1,9})");
    private static final Pattern SUBMIT_LIMIT = Pattern.compile("MaxSubmit|GrpSubmit|queue full|temporarily unable");
    private static final Set<String> ENDED = Set.of(
            "BOOT_FAIL",
            "CANCELLED",
            "COMPLETED",
            "DEADLINE",
            "FAILED",
            "NODE_FAIL",
            "OUT_OF_MEMORY",
            "PREEMPTED",
            "REVOKED",
            "TIMEOUT");

    private Slurm() {}

    /** One element of a job array. */
    record Task(String name, long jobId, int index, String state, String reason) {
        boolean hasEnded() {
            return ENDED.contains(state);
        }
    }

    /** Returns how many tasks one array may have. */
    static int arrayLimit() {
        int limit = ARRAY_LIMIT
                .matcher(call(List.of("scontrol", "show", "config")))
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .min()
                .orElse(0);
        if (limit == 0) {
            throw new InputException(
                    "this Slurm allows no job arrays (MaxArraySize); run the study with --on local inside one job");
        }
        return limit;
    }

    /** Returns the array's job id. */
    static String submit(List<String> arguments) {
        List<String> command = Stream.concat(Stream.of("sbatch", "--parsable"), arguments.stream())
                .toList();
        return call(command).lines().toList().getLast().split(";", 2)[0];
    }

    /** Returns this user's tasks whose names start so, with those that have ended in the last minutes. */
    static List<Task> tasks(String namePrefix) {
        return call(List.of(
                        "squeue", "--me", "--all", "--array", "--noheader", "--states=all", "--format=%F|%K|%T|%j|%r"))
                .lines()
                .map(line -> line.strip().split("\\|", 5))
                .filter(cells -> cells.length == 5 && cells[3].startsWith(namePrefix) && cells[1].matches("\\d+"))
                .map(cells ->
                        new Task(cells[3], Long.parseLong(cells[0]), Integer.parseInt(cells[1]), cells[2], cells[4]))
                .toList();
    }

    static void cancel(List<Long> jobIds) {
        call(Stream.concat(Stream.of("scancel", "--quiet"), jobIds.stream().map(String::valueOf))
                .toList());
    }

    static InputException refusal(String program, String complaint) {
        String words = complaint
                .lines()
                .map(line -> line.replaceFirst("^" + program + ": (error|fatal): ", "")
                        .strip())
                .filter(line -> !line.isEmpty())
                .distinct()
                .collect(Collectors.joining("; "));
        String advice = SUBMIT_LIMIT.matcher(words).find()
                ? "you may not queue so many jobs, and each task of an array is one; run this again with a smaller --max-jobs. Jobs that were accepted go on, and are not submitted twice"
                : program.equals("sbatch")
                        ? "check the options that go to sbatch"
                        : "check that Slurm works here, as with sinfo";
        return new InputException(program + " says: " + words + "; " + advice);
    }

    private static String call(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        // A user's defaults would hide jobs from squeue and scancel, or make sbatch wait.
        builder.environment().keySet().removeIf(name -> name.matches("SQUEUE_.*|SCANCEL_.*|SBATCH_WAIT"));
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            CompletableFuture<String> complaint = CompletableFuture.supplyAsync(() -> textOf(process.getErrorStream()));
            String answer = textOf(process.getInputStream());
            if (process.onExit().join().exitValue() != 0) {
                throw refusal(command.getFirst(), complaint.join());
            }
            return answer;
        } catch (IOException e) {
            throw new InputException(
                    "cannot start " + command.getFirst()
                            + "; run this on a login node of a Slurm cluster, or leave out --on slurm",
                    e);
        }
    }

    private static String textOf(InputStream stream) {
        try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
