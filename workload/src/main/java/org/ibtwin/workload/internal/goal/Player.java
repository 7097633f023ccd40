package org.ibtwin.workload.internal.goal;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import org.ibtwin.workload.RankProgram;

/** Replays one rank's schedule. A message, a signal or a timer carries the index of its task as its tag. */
final class Player implements RankProgram {
    /** LogGOPSim's default for the largest message that a sender does not wait for. */
    private static final long EAGER_BYTES = 65_535;

    /** What a player needs of an engine, or of a {@link Rehearsal}. */
    interface Stage {
        long nowPs();

        void send(int destination, long bytes, int task);

        void wakeAt(long timePs, int task);

        /** Tells a rank that a receive has taken one of its large sends. */
        void signal(int source, int task);

        /** Hears that a receive has taken a message that is too large for it. */
        default void overflow(Task receive, Task send) {}
    }

    final Schedule schedule;
    final Mailbox mailbox = new Mailbox();

    private final List<Schedule> schedules;
    private final int rank;
    private final boolean hasRendezvous;
    private final Stage stage;
    private final int[] unmet;

    /** The large sends that have had one of the two things they wait for: their ACK, and word that a receive took them. */
    private final BitSet halfDone = new BitSet();

    /** The tasks that the last step has freed. They take their turns after those that are {@link #ready}. */
    private final Queue<Integer> freed;

    private final Deque<Integer> ready = new ArrayDeque<>();

    /** The tasks that wait for each CPU that is computing. */
    private final Map<Integer, Deque<Integer>> busyCpus = new HashMap<>();

    private int unacknowledged;
    private int signalsSentLessHeard;
    private long computedUntilPs;

    Player(List<Schedule> schedules, int rank, boolean hasRendezvous, Stage stage) {
        this.hasRendezvous = hasRendezvous;
        this.schedules = schedules;
        this.rank = rank;
        this.stage = stage;
        this.schedule = schedules.get(rank);
        this.unmet = schedule.dependencyCounts();
        this.freed = new PriorityQueue<>(schedule::compareTurns);
    }

    void start() {
        schedule.indexes().filter(task -> unmet[task] == 0).forEach(freed::add);
        startReadyTasks();
    }

    boolean isHeldBack(int task) {
        return unmet[task] > 0;
    }

    /** Tells whether nothing is under way that could make any of them go on. */
    static boolean areAtRest(List<Player> all) {
        return all.stream().allMatch(player -> player.unacknowledged == 0 && player.busyCpus.isEmpty())
                && all.stream().mapToInt(player -> player.signalsSentLessHeard).sum() == 0;
    }

    /** Returns a send that holds up other tasks because no receive has taken it. All ranks must be at rest. */
    OptionalInt stuckSend() {
        return halfDone.stream().filter(schedule::isAwaitedToEnd).findFirst();
    }

    long computedUntilPs() {
        return computedUntilPs;
    }

    @Override
    public void onSent(int task) {
        unacknowledged--;
        if (schedule.task(task).amount() > EAGER_BYTES) {
            advanceLargeSend(task);
        }
    }

    @Override
    public void onReceived(int source, int task) {
        deliver(source, task);
        startReadyTasks();
    }

    @Override
    public void onWake(int task) {
        if (schedule.task(task).kind() == Task.Kind.SEND) {
            signalsSentLessHeard--;
            advanceLargeSend(task);
        } else {
            endComputation(task);
        }
    }

    private void advanceLargeSend(int task) {
        if (hasRendezvous && !halfDone.get(task)) {
            halfDone.set(task);
        } else {
            halfDone.clear(task);
            finish(task);
            startReadyTasks();
        }
    }

    private void endComputation(int task) {
        computedUntilPs = stage.nowPs();
        int cpu = schedule.task(task).cpu();
        Deque<Integer> queue = Objects.requireNonNull(busyCpus.remove(cpu));
        while (!queue.isEmpty() && !busyCpus.containsKey(cpu)) {
            start(queue.remove());
        }
        // If another computation has taken the CPU, the rest keep their places.
        busyCpus.replace(cpu, queue);
        finish(task);
        startReadyTasks();
    }

    private void startReadyTasks() {
        while (!freed.isEmpty() || !ready.isEmpty()) {
            while (!freed.isEmpty()) {
                ready.add(freed.remove());
            }
            int task = ready.remove();
            Deque<Integer> queue = busyCpus.get(schedule.task(task).cpu());
            if (queue == null) {
                start(task);
            } else {
                queue.add(task);
            }
        }
    }

    private void start(int index) {
        Task task = schedule.task(index);
        schedule.forWaiters(index, true, this::meetDependency);
        boolean isOver = switch (task.kind()) {
            case SEND -> send(index, task);
            case RECEIVE -> receive(index, task);
            case COMPUTE -> compute(index, task);
        };
        if (isOver) {
            finish(index);
        }
    }

    private boolean send(int index, Task task) {
        if (task.peer() == rank) {
            deliver(rank, index);
            return true;
        }
        unacknowledged++;
        stage.send(task.peer(), task.amount(), index);
        return task.amount() <= EAGER_BYTES;
    }

    private boolean receive(int index, Task task) {
        Mailbox.Message message = mailbox.receive(index, task);
        if (message != null) {
            match(index, message);
        }
        return message != null;
    }

    private void match(int receive, Mailbox.Message message) {
        Task send = schedules.get(message.source()).task(message.task());
        if (send.amount() > schedule.task(receive).amount()) {
            stage.overflow(schedule.task(receive), send);
        }
        if (hasRendezvous && send.amount() > EAGER_BYTES && message.source() != rank) {
            signalsSentLessHeard++;
            stage.signal(message.source(), message.task());
        }
    }

    private boolean compute(int index, Task task) {
        if (task.amount() == 0) {
            return true;
        }
        busyCpus.put(task.cpu(), new ArrayDeque<>());
        stage.wakeAt(stage.nowPs() + task.amount(), index);
        return false;
    }

    private void deliver(int source, int task) {
        Mailbox.Message message = new Mailbox.Message(
                source, task, schedules.get(source).task(task).tag());
        Integer receive = mailbox.deliver(message);
        if (receive != null) {
            match(receive, message);
            finish(receive);
        }
    }

    private void finish(int task) {
        schedule.forWaiters(task, false, this::meetDependency);
    }

    private void meetDependency(int task) {
        if (--unmet[task] == 0) {
            freed.add(task);
        }
    }
}
