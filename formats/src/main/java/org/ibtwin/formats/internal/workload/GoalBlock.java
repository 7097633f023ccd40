package org.ibtwin.formats.internal.workload;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.workload.internal.goal.Dependency;
import org.ibtwin.workload.internal.goal.Schedule;
import org.ibtwin.workload.internal.goal.Task;

/** One rank's block of a GOAL trace, while it is read. A label may be used before the line that gives it. */
final class GoalBlock {
    private static final int LABELS_SHOWN = 8;

    private record Requirement(String waiting, String awaited, boolean onStart, int line) {}

    final int rank;
    final int firstLine;

    private final TextInput input;
    private final List<Task> tasks = new ArrayList<>();
    private final List<Requirement> requirements = new ArrayList<>();
    private final Map<String, Integer> taskByLabel = new HashMap<>();

    GoalBlock(TextInput input, int rank) {
        this.input = input;
        this.rank = rank;
        this.firstLine = input.lineNumber();
    }

    /** Names the task that is added next. */
    void label(String label) {
        Integer earlier = taskByLabel.putIfAbsent(label, tasks.size());
        if (earlier != null) {
            throw input.error("rank " + rank + " has the label " + label + " on line "
                    + tasks.get(earlier).line() + " already; give each its own");
        }
    }

    void add(Task task) {
        tasks.add(task);
    }

    void require(String waiting, String awaited, boolean onStart) {
        requirements.add(new Requirement(waiting, awaited, onStart, input.lineNumber()));
    }

    Schedule finish() {
        Schedule schedule = new Schedule(
                tasks,
                requirements.stream()
                        .map(each -> new Dependency(
                                task(each.waiting(), each.line()), task(each.awaited(), each.line()), each.onStart()))
                        .toList());
        List<Integer> cycle = schedule.cycle();
        if (!cycle.isEmpty()) {
            throw cyclic(cycle);
        }
        return schedule;
    }

    private int task(String label, int line) {
        Integer task = taskByLabel.get(label);
        if (task == null) {
            throw InputException.at(
                    input.name(), line, "rank " + rank + " has no send, recv or calc with the label " + label);
        }
        return task;
    }

    /** Blames the line that closes the cycle. */
    private InputException cyclic(List<Integer> cycle) {
        Map<Integer, String> labels = new HashMap<>();
        taskByLabel.forEach((label, task) -> labels.put(task, label));
        List<String> names = cycle.stream().map(labels::get).toList();
        Map<String, String> awaited = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            awaited.put(names.get(i), names.get((i + 1) % names.size()));
        }
        int line = requirements.stream()
                .filter(each -> each.awaited().equals(awaited.get(each.waiting())))
                .mapToInt(Requirement::line)
                .max()
                .orElseThrow();
        return InputException.at(
                input.name(),
                line,
                "rank " + rank + " has a cyclic dependency: each of " + Listing.of(names, LABELS_SHOWN)
                        + " requires the next, and the last the first; take one of these requirements out");
    }
}
