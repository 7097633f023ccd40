package org.ibtwin.workload.internal.goal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Finds what was left undone when a trace has come to rest with all its messages delivered, and why. */
record Inquest(List<Player> players) {
    private static final int WAITS_SHOWN = 4;

    private record Place(int rank, int task) {}

    Optional<Problem> stall() {
        return stuckSend().or(this::stuckReceive);
    }

    Optional<Problem> stuckSend() {
        for (int rank = 0; rank < players.size(); rank++) {
            OptionalInt stuck = players.get(rank).stuckSend();
            if (stuck.isPresent()) {
                Task send = task(new Place(rank, stuck.getAsInt()));
                return Optional.of(new Problem(
                        send.line(),
                        "rank " + rank + " would wait for ever at this send, since rank " + send.peer()
                                + " posts no recv for it meanwhile"));
            }
        }
        return Optional.empty();
    }

    /** A receive that nothing can match holds up others in turn, so it is blamed before any deadlock. */
    private Optional<Problem> stuckReceive() {
        List<Mailbox> unsent = unsentMessages();
        Map<Place, Place> sendFor = new LinkedHashMap<>();
        for (int rank = 0; rank < players.size(); rank++) {
            for (int index : players.get(rank).mailbox.waitingReceives()) {
                Place receive = new Place(rank, index);
                Mailbox.Message message = unsent.get(rank).receive(index, task(receive));
                if (message == null) {
                    return Optional.of(unmatched(receive));
                }
                sendFor.put(receive, new Place(message.source(), message.task()));
            }
        }
        return sendFor.isEmpty() ? Optional.empty() : Optional.of(deadlock(sendFor));
    }

    List<Problem> unreceived() {
        List<Problem> problems = new ArrayList<>();
        for (Player receiver : players) {
            for (Mailbox.Message message : receiver.mailbox.waitingMessages()) {
                Task send = task(new Place(message.source(), message.task()));
                problems.add(new Problem(
                        send.line(), "rank " + message.source() + " to rank " + send.peer() + " with " + tag(send)));
            }
        }
        return problems;
    }

    private List<Mailbox> unsentMessages() {
        List<Mailbox> unsent =
                Stream.generate(Mailbox::new).limit(players.size()).toList();
        for (int rank = 0; rank < players.size(); rank++) {
            Player player = players.get(rank);
            for (int index :
                    player.schedule.indexes().filter(player::isHeldBack).toArray()) {
                Task task = player.schedule.task(index);
                if (task.kind() == Task.Kind.SEND) {
                    unsent.get(task.peer()).deliver(new Mailbox.Message(rank, index, task.tag()));
                }
            }
        }
        return unsent;
    }

    private Problem unmatched(Place receive) {
        Task task = task(receive);
        String source = task.peer() == Task.ANY ? "any rank" : "rank " + task.peer();
        return new Problem(
                task.line(),
                "rank " + receive.rank() + " would wait for ever at this recv, since no send from " + source + " with "
                        + tag(task) + " is left for it; add the send, or mend the rank or the tag");
    }

    private Problem deadlock(Map<Place, Place> sendFor) {
        Map<Place, Place> receiveBefore = heldBackBy(sendFor.keySet());
        List<Place> loop = Schedule.loopFrom(
                sendFor.keySet().iterator().next(),
                receive -> Objects.requireNonNull(receiveBefore.get(sendFor.get(receive))));
        StringBuilder text = new StringBuilder("deadlock: the recv of " + describe(loop.getFirst()));
        for (int i = 0; i < Math.min(loop.size(), WAITS_SHOWN); i++) {
            text.append(i == 0 ? " needs the send of " : "; that needs the send of ")
                    .append(describe(Objects.requireNonNull(sendFor.get(loop.get(i)))))
                    .append(", which waits for the recv on line ")
                    .append(task(loop.get((i + 1) % loop.size())).line());
        }
        text.append(loop.size() > WAITS_SHOWN ? ", and so on round " + loop.size() + " recvs" : "");
        return new Problem(task(loop.getFirst()).line(), text + "; let one of these sends go first");
    }

    /** Returns, for each task that cannot start, a waiting receive that it depends on. */
    private Map<Place, Place> heldBackBy(Collection<Place> receives) {
        Map<Place, Place> causes = new HashMap<>();
        for (Place receive : receives) {
            Schedule schedule = players.get(receive.rank()).schedule;
            Deque<Integer> held = new ArrayDeque<>();
            schedule.forWaiters(receive.task(), false, held::add);
            while (!held.isEmpty()) {
                int task = held.remove();
                if (causes.putIfAbsent(new Place(receive.rank(), task), receive) == null) {
                    schedule.forAllWaiters(task, held::add);
                }
            }
        }
        return causes;
    }

    private String describe(Place place) {
        return "rank " + place.rank() + " (line " + task(place).line() + ")";
    }

    private Task task(Place place) {
        return players.get(place.rank()).schedule.task(place.task());
    }

    private static String tag(Task task) {
        return task.tag() == Task.ANY ? "any tag" : "tag " + task.tag();
    }
}
