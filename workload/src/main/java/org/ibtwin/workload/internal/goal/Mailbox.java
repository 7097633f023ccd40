package org.ibtwin.workload.internal.goal;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches one rank's messages and receives as MPI does: each takes the oldest of the other kind that fits. */
final class Mailbox {
    /** A message, by the rank and the task that sent it. */
    record Message(int source, int task, long tag) {}

    private record Envelope(int source, long tag) {}

    private record Receive(int task, long age) {}

    /** Which parts of its envelope a receive leaves open. */
    private record Wildcards(boolean anySource, boolean anyTag) {
        Envelope envelopeOf(Message message) {
            return new Envelope(anySource ? Task.ANY : message.source(), anyTag ? Task.ANY : message.tag());
        }
    }

    private final Map<Envelope, Deque<Receive>> receives = new HashMap<>();
    private final Set<Message> messagesByAge = new LinkedHashSet<>();

    /** The waiting messages, filed once for each kind of receive that the rank has posted. */
    private final Map<Wildcards, Map<Envelope, SequencedSet<Message>>> files = new HashMap<>();

    private long posted;

    /** Returns the message that a receive takes. If there is none yet, the receive waits. */
    @Nullable
    Message receive(int index, Task task) {
        Envelope wanted = new Envelope(task.peer(), task.tag());
        Wildcards open = new Wildcards(task.peer() == Task.ANY, task.tag() == Task.ANY);
        SequencedSet<Message> fitting =
                files.computeIfAbsent(open, this::fileAll).get(wanted);
        if (fitting == null) {
            receives.computeIfAbsent(wanted, _ -> new ArrayDeque<>(1)).add(new Receive(index, posted++));
            return null;
        }
        Message message = fitting.getFirst();
        messagesByAge.remove(message);
        files.forEach((wildcards, file) -> file.computeIfPresent(wildcards.envelopeOf(message), (_, alike) -> {
            alike.remove(message);
            return alike.isEmpty() ? null : alike;
        }));
        return message;
    }

    /** Returns the receive that takes a message. If there is none yet, the message waits. */
    @Nullable
    Integer deliver(Message message) {
        Envelope oldest = null;
        long oldestAge = Long.MAX_VALUE;
        for (Wildcards wildcards : files.keySet()) {
            Envelope fitting = wildcards.envelopeOf(message);
            Deque<Receive> waiting = receives.get(fitting);
            if (waiting != null && waiting.getFirst().age() < oldestAge) {
                oldest = fitting;
                oldestAge = waiting.getFirst().age();
            }
        }
        if (oldest != null) {
            return takeFirstReceive(oldest).task();
        }
        files.forEach((wildcards, file) -> add(file, wildcards, message));
        messagesByAge.add(message);
        return null;
    }

    /** Returns the receives that wait, the oldest first. */
    List<Integer> waitingReceives() {
        return receives.values().stream()
                .flatMap(Deque::stream)
                .sorted(Comparator.comparingLong(Receive::age))
                .map(Receive::task)
                .toList();
    }

    List<Message> waitingMessages() {
        return List.copyOf(messagesByAge);
    }

    private Map<Envelope, SequencedSet<Message>> fileAll(Wildcards wildcards) {
        Map<Envelope, SequencedSet<Message>> file = new HashMap<>();
        messagesByAge.forEach(message -> add(file, wildcards, message));
        return file;
    }

    private static void add(Map<Envelope, SequencedSet<Message>> file, Wildcards wildcards, Message message) {
        file.computeIfAbsent(wildcards.envelopeOf(message), _ -> new LinkedHashSet<>(2))
                .add(message);
    }

    private Receive takeFirstReceive(Envelope envelope) {
        Deque<Receive> queue = Objects.requireNonNull(receives.get(envelope));
        if (queue.size() == 1) {
            receives.remove(envelope);
        }
        return queue.remove();
    }
}
