package org.ibtwin.app.internal.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibtwin.fabric.InputException;
import org.ibtwin.twin.internal.Digests;
import org.ibtwin.twin.internal.scenario.Value;
import org.ibtwin.twin.internal.sweep.Run;
import org.ibtwin.twin.internal.sweep.Study;

/**
 * The job arrays of one result folder. An array's name starts with a digest of the folder's path, and is that of a list
 * with one line of run ids for each task. The list is there before the array, so the queue itself tells what is under
 * way, whenever an earlier ibtwin was killed.
 */
public final class JobArrays {
    private static final int DIGEST_CHARS = 10;

    private final Path folder;
    private final String prefix;
    private final Map<String, List<String>> lists = new HashMap<>();

    public JobArrays(ResultFolder results) {
        try {
            this.folder = results.path().toRealPath().resolve("slurm");
        } catch (IOException e) {
            throw new InputException(results.path() + ": no such folder; name that of the study's results with -o", e);
        }
        this.prefix = "ibtwin-" + digest(List.of(folder.toString())) + "-";
    }

    /** Returns the runs of the task that is given as {@code ARRAY:INDEX}. */
    public List<Run> runsOf(String task, Study study) {
        String[] parts = task.split(":", 2);
        Set<String> ids = Set.copyOf(idsOf(parts[0], Value.count(parts[parts.length - 1], 0, Integer.MAX_VALUE)));
        List<Run> runs =
                study.runs().stream().filter(run -> ids.contains(run.id())).toList();
        if (runs.isEmpty()) {
            throw new InputException(
                    "the study has none of this job's runs: its files or ibtwin have changed since it was submitted, or differ on this node");
        }
        return runs;
    }

    /** Cancels these jobs and no others, and returns how many there were. */
    public int cancel() {
        List<Slurm.Task> active = active(tasks());
        if (!active.isEmpty()) {
            Slurm.cancel(active.stream().map(Slurm.Task::jobId).distinct().toList());
        }
        return active.size();
    }

    Path folder() {
        return folder;
    }

    List<Slurm.Task> tasks() {
        return Slurm.tasks(prefix);
    }

    static List<Slurm.Task> active(List<Slurm.Task> tasks) {
        return tasks.stream().filter(task -> !task.hasEnded()).toList();
    }

    List<String> idsOf(Slurm.Task task) {
        return idsOf(task.name(), task.index());
    }

    Path logOf(Slurm.Task task) {
        return folder.resolve(task.jobId() + "_" + task.index() + ".log");
    }

    /** Returns the job id. */
    String submit(List<List<Run>> tasks, List<String> command, List<String> options) {
        List<String> lines = tasks.stream()
                .map(runs -> runs.stream().map(Run::id).collect(Collectors.joining(" ")))
                .toList();
        String name = prefix + digest(lines);
        Path script = folder.resolve(name + ".sh");
        ResultFolder.write(folder.resolve(name + ".runs"), String.join("\n", lines) + "\n");
        ResultFolder.write(script, JobScript.of(command));
        List<String> arguments = new ArrayList<>(List.of("--chdir=" + folder, "--output=" + logPattern()));
        arguments.addAll(options);
        arguments.addAll(List.of("--job-name=" + name, "--array=0-" + (tasks.size() - 1), script.toString()));
        return Slurm.submit(arguments);
    }

    /** Slurm reads the whole path as a pattern, in which a backslash turns off the rest. */
    private String logPattern() {
        if (folder.toString().contains("\\")) {
            throw new InputException(
                    folder + ": Slurm cannot write logs to a path with a backslash; name another with -o");
        }
        return folder.toString().replace("%", "%%") + "/%A_%a.log";
    }

    private List<String> idsOf(String array, int index) {
        List<String> lines = lists.computeIfAbsent(array, this::readList);
        return index < lines.size() ? List.of(lines.get(index).split(" ")) : List.of();
    }

    /** A job outlives a folder that was removed and made again, and can then do nothing. */
    private List<String> readList(String array) {
        try {
            return Files.readAllLines(folder.resolve(array + ".runs"));
        } catch (IOException _) {
            return List.of();
        }
    }

    private static String digest(List<String> texts) {
        return Digests.of(texts).substring(0, DIGEST_CHARS);
    }
}
