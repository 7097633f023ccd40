package org.ibtwin.sim.internal.engine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What an adapter has to send on one lane: answers first, then a packet from each source in turn. */
final class SendQueue {
    final int lane;

    private final Packets packets;

    // The sources themselves hold the links, which spares two cache lines for each packet.
    private @Nullable Source first;
    private @Nullable Source last;

    private int firstAnswer = Packets.NONE;
    private int lastAnswer = Packets.NONE;

    SendQueue(Packets packets, int lane) {
        this.packets = packets;
        this.lane = lane;
    }

    void add(Source source) {
        source.queue = this;
        source.nextTurn = null;
        if (last == null) {
            first = source;
        } else {
            last.nextTurn = source;
        }
        last = source;
    }

    void withdraw(Source source) {
        source.queue = null;
        Source ahead = null;
        for (Source at = first; at != null && !at.equals(source); at = at.nextTurn) {
            ahead = at;
        }
        if (ahead == null) {
            first = source.nextTurn;
        } else {
            ahead.nextTurn = source.nextTurn;
        }
        if (source.nextTurn == null) {
            last = ahead;
        }
    }

    void addAnswer(int packet) {
        packets.setNext(packet, Packets.NONE);
        if (firstAnswer == Packets.NONE) {
            firstAnswer = packet;
        } else {
            packets.setNext(lastAnswer, packet);
        }
        lastAnswer = packet;
    }

    @Nullable
    Source nextSource() {
        return first;
    }

    boolean isEmpty() {
        return firstAnswer == Packets.NONE && first == null;
    }

    void visitFlows(FlowVisitor visitor) {
        for (Source source = first; source != null; source = source.nextTurn) {
            visitor.visit(source.path.sourceLid(), source.path.destinationLid());
        }
    }

    int nextWireBytes() {
        return firstAnswer != Packets.NONE
                ? packets.wireBytes(firstAnswer)
                : Objects.requireNonNull(first).nextWireBytes();
    }

    int remove(long nowPs) {
        if (firstAnswer != Packets.NONE) {
            int answer = firstAnswer;
            firstAnswer = packets.next(answer);
            return answer;
        }
        Source source = Objects.requireNonNull(first);
        first = source.nextTurn;
        last = first == null ? null : last;
        int packet = source.nextPacket(nowPs, packets);
        if (source.isReady()) {
            add(source);
        } else {
            source.queue = null;
        }
        return packet;
    }
}
