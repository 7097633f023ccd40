package org.ibtwin.workload.internal.goal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/**
 * Decides which task of a rank starts next, in the order of LogGOPSim. A task gets its turn when all that it waits for is
 * done or is a calc that has begun. So what follows a calc goes before what is freed during it.
 */
final class Turns {
    private final Schedule schedule;
    private final int[] unmet;
    private final int[] awaitedCalcs;
    private final int[] turns;

    /** Those that the last step has freed, and that have no turn yet. */
    private final Queue<Integer> freed = new PriorityQueue<>(this::compareKinds);

    private final Queue<Integer> ready = new PriorityQueue<>(this::compareTurns);
    private final Map<Integer, Queue<Integer>> waitingByCpu = new HashMap<>();
    private final Set<Integer> busyCpus = new HashSet<>();
    private int nextTurn;

    Turns(Schedule schedule) {
        this.schedule = schedule;
        this.unmet = schedule.dependencyCounts();
        this.awaitedCalcs = new int[unmet.length];
        this.turns = new int[unmet.length];
        schedule.indexes().filter(task -> unmet[task] == 0).forEach(freed::add);
    }

    /** Takes the task that is to start now, if there is one. */
    OptionalInt next() {
        while (!freed.isEmpty()) {
            int task = freed.remove();
            turns[task] = nextTurn++;
            admitIfDue(task);
        }
        while (!ready.isEmpty()) {
            int task = ready.remove();
            int cpu = schedule.task(task).cpu();
            if (!busyCpus.contains(cpu)) {
                callWaiting(cpu);
                schedule.forWaiters(task, true, this::meetDependency);
                return OptionalInt.of(task);
            }
            waitingByCpu
                    .computeIfAbsent(cpu, _ -> new PriorityQueue<>(this::compareTurns))
                    .add(task);
        }
        return OptionalInt.empty();
    }

    /** Ends a task that has held no CPU. */
    void finish(int task) {
        schedule.forWaiters(task, false, this::meetDependency);
    }

    void beginCalc(int calc) {
        busyCpus.add(schedule.task(calc).cpu());
        schedule.forWaiters(calc, false, waiter -> awaitedCalcs[waiter]++);
        finish(calc);
    }

    void endCalc(int calc) {
        int cpu = schedule.task(calc).cpu();
        busyCpus.remove(cpu);
        callWaiting(cpu);
        schedule.forWaiters(calc, false, waiter -> {
            awaitedCalcs[waiter]--;
            admitIfDue(waiter);
        });
    }

    boolean isHeldBack(int task) {
        return unmet[task] > 0 || awaitedCalcs[task] > 0;
    }

    boolean isComputing() {
        return !busyCpus.isEmpty();
    }

    private void meetDependency(int task) {
        if (--unmet[task] == 0) {
            freed.add(task);
        }
    }

    private void admitIfDue(int task) {
        if (!isHeldBack(task)) {
            ready.add(task);
        }
    }

    /** One at a time, or each of many calcs would stir up all the others. */
    private void callWaiting(int cpu) {
        Queue<Integer> waiting = waitingByCpu.get(cpu);
        if (waiting != null && !waiting.isEmpty()) {
            ready.add(waiting.remove());
        }
    }

    private int compareKinds(int first, int second) {
        int byKind = schedule.task(first).kind().compareTo(schedule.task(second).kind());
        return byKind != 0 ? byKind : Integer.compare(first, second);
    }

    private int compareTurns(int first, int second) {
        return Integer.compare(turns[first], turns[second]);
    }
}
