package org.ibtwin.workload.internal.goal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.ibtwin.workload.Rank;

/** Plays a trace on a network where only the senders' links are shared, to find its faults before a long run does. */
final class Rehearsal {
    private static final long LATENCY_PS = 1_000_000;

    /** At 400 Gb/s. */
    private static final long BYTE_PS = 20;

    private record Event(long timePs, long order, Runnable action) {}

    private final List<Player> players = new ArrayList<>();
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::timePs).thenComparingLong(Event::order));
    private final List<Problem> overflows = new ArrayList<>();
    private long nowPs;
    private long scheduled;

    Rehearsal(List<Schedule> schedules, boolean hasRendezvous) {
        for (int rank = 0; rank < schedules.size(); rank++) {
            players.add(new Player(schedules, rank, hasRendezvous, stageOf(rank)));
        }
    }

    /** Tells whether all that can happen does so well within the time that an engine can count. */
    boolean play() {
        players.forEach(Player::start);
        while (!events.isEmpty() && events.element().timePs() < Rank.MAX_TIME_PS / 2) {
            Event event = events.remove();
            nowPs = event.timePs();
            event.action().run();
        }
        return events.isEmpty();
    }

    Inquest inquest() {
        return new Inquest(players);
    }

    /** Returns the receives that were too small for their messages. */
    List<Problem> overflows() {
        return overflows;
    }

    private Player.Stage stageOf(int rank) {
        return new Player.Stage() {
            private long linkFreePs;

            @Override
            public long nowPs() {
                return nowPs;
            }

            @Override
            public void send(int destination, long bytes, int task) {
                linkFreePs = Math.min(Math.max(linkFreePs, nowPs) + bytes * BYTE_PS, Rank.MAX_TIME_PS);
                at(linkFreePs + LATENCY_PS, () -> {
                    players.get(destination).onReceived(rank, task);
                    players.get(rank).onSent(task);
                });
            }

            @Override
            public void wakeAt(long timePs, int task) {
                at(timePs, () -> players.get(rank).onWake(task));
            }

            @Override
            public void signal(int source, int task) {
                at(nowPs, () -> players.get(source).onWake(task));
            }

            @Override
            public void overflow(Task receive, Task send) {
                overflows.add(new Problem(
                        receive.line(),
                        "rank " + rank + " has room for " + receive.amount()
                                + (receive.peer() == Task.ANY ? "b, and may get the " : "b, and gets the ")
                                + send.amount() + "b of line " + send.line()));
            }
        };
    }

    private void at(long timePs, Runnable action) {
        events.add(new Event(timePs, scheduled++, action));
    }
}
