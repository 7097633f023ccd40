package org.ibtwin.workload.internal.goal;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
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
    private final Turns turns;

    /** The large sends that have had one of the two things they wait for: their ACK, and word that a receive took them. */
    private final BitSet halfDone = new BitSet();

    private int unacknowledged;
    private int signalsSentLessHeard;
    private long computedUntilPs;

    Player(List<Schedule> schedules, int rank, boolean hasRendezvous, Stage stage) {
        this.hasRendezvous = hasRendezvous;
        this.schedules = schedules;
        this.rank = rank;
        this.stage = stage;
        this.schedule = schedules.get(rank);
        this.turns = new Turns(schedule);
    }

    void start() {
        startReadyTasks();
    }

    boolean isHeldBack(int task) {
        return turns.isHeldBack(task);
    }

    /** Tells whether nothing is under way that could make any of them go on. */
    static boolean areAtRest(List<Player> all) {
        return all.stream().allMatch(player -> player.unacknowledged == 0 && !player.turns.isComputing())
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
            turns.finish(task);
            startReadyTasks();
        }
    }

    private void endComputation(int task) {
        computedUntilPs = stage.nowPs();
        turns.endCalc(task);
        startReadyTasks();
    }

    private void startReadyTasks() {
        for (OptionalInt task = turns.next(); task.isPresent(); task = turns.next()) {
            start(task.getAsInt());
        }
    }

    private void start(int index) {
        Task task = schedule.task(index);
        boolean isOver = switch (task.kind()) {
            case SEND -> send(index, task);
            case RECEIVE -> receive(index, task);
            case COMPUTE -> compute(index, task);
        };
        if (isOver) {
            turns.finish(index);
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
        turns.beginCalc(index);
        stage.wakeAt(stage.nowPs() + task.amount(), index);
        return false;
    }

    private void deliver(int source, int task) {
        Mailbox.Message message = new Mailbox.Message(
                source, task, schedules.get(source).task(task).tag());
        Integer receive = mailbox.deliver(message);
        if (receive != null) {
            match(receive, message);
            turns.finish(receive);
        }
    }
}
