package org.ibtwin.workload.internal.goal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The tasks of one rank, and which wait for which. */
public final class Schedule {
    public static final Schedule IDLE = new Schedule(List.of(), List.of());

    private final List<Task> tasks;
    private final int[] dependencyCounts;

    /** The tasks that wait, sorted by the {@link #moment} they wait for, and where those of each moment begin. */
    private final int[] waiters;

    private final int[] firstWaiter;

    public Schedule(List<Task> tasks, List<Dependency> dependencies) {
        this.tasks = List.copyOf(tasks);
        this.dependencyCounts = new int[tasks.size()];
        this.waiters = new int[dependencies.size()];
        this.firstWaiter = new int[2 * tasks.size() + 1];
        for (Dependency each : dependencies) {
            dependencyCounts[each.waiting()]++;
            firstWaiter[moment(each.awaited(), each.onStart())]++;
        }
        for (int moment = 1; moment < firstWaiter.length; moment++) {
            firstWaiter[moment] += firstWaiter[moment - 1];
        }
        for (Dependency each : dependencies.reversed()) {
            waiters[--firstWaiter[moment(each.awaited(), each.onStart())]] = each.waiting();
        }
    }

    /** Returns tasks of which each waits for the next, and the last for the first; or none, if there are no such. */
    public List<Integer> cycle() {
        int[] unmet = dependencyCounts();
        Deque<Integer> free = new ArrayDeque<>();
        indexes().filter(task -> unmet[task] == 0).forEach(free::add);
        while (!free.isEmpty()) {
            forAllWaiters(free.remove(), waiter -> {
                if (--unmet[waiter] == 0) {
                    free.add(waiter);
                }
            });
        }
        int[] stuck = indexes().filter(task -> unmet[task] > 0).toArray();
        if (stuck.length == 0) {
            return List.of();
        }
        int[] awaited = new int[tasks.size()];
        for (int task : stuck) {
            forAllWaiters(task, waiter -> awaited[waiter] = task);
        }
        return loopFrom(stuck[0], task -> awaited[task]);
    }

    /** Follows a chain that has no end, and returns the loop that it runs into. */
    static <T> List<T> loopFrom(T start, UnaryOperator<T> next) {
        Set<T> seen = new LinkedHashSet<>();
        T at = start;
        while (seen.add(at)) {
            at = next.apply(at);
        }
        List<T> chain = new ArrayList<>(seen);
        return chain.subList(chain.indexOf(at), chain.size());
    }

    Task task(int index) {
        return tasks.get(index);
    }

    IntStream indexes() {
        return IntStream.range(0, tasks.size());
    }

    /** Returns the peer of each send, or of each receive. */
    IntStream peers(Task.Kind kind) {
        return tasks.stream().filter(task -> task.kind() == kind).mapToInt(Task::peer);
    }

    boolean receivesAnyTag() {
        return tasks.stream().anyMatch(task -> task.kind() == Task.Kind.RECEIVE && task.tag() == Task.ANY);
    }

    double sentBytes() {
        return tasks.stream()
                .filter(task -> task.kind() == Task.Kind.SEND)
                .mapToDouble(Task::amount)
                .sum();
    }

    int[] dependencyCounts() {
        return dependencyCounts.clone();
    }

    boolean isAwaitedToEnd(int task) {
        int moment = moment(task, false);
        return firstWaiter[moment] < firstWaiter[moment + 1];
    }

    void forWaiters(int task, boolean onStart, IntConsumer action) {
        int moment = moment(task, onStart);
        for (int i = firstWaiter[moment]; i < firstWaiter[moment + 1]; i++) {
            action.accept(waiters[i]);
        }
    }

    void forAllWaiters(int task, IntConsumer action) {
        forWaiters(task, true, action);
        forWaiters(task, false, action);
    }

    private static int moment(int task, boolean isStart) {
        return 2 * task + (isStart ? 0 : 1);
    }
}
