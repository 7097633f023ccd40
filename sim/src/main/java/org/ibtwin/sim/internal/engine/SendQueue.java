package org.ibtwin.sim.internal.engine;

import java.util.ArrayDeque;
import java.util.Deque;

/** What an adapter has to send on one lane: ACKs first, then a packet from each connection in turn. */
final class SendQueue {
    final int lane;

    private final Shard shard;
    private final Packets packets;
    private final Deque<Connection> connections = new ArrayDeque<>(1);
    private int firstAck = Packets.NONE;
    private int lastAck = Packets.NONE;

    SendQueue(Shard shard, int lane) {
        this.shard = shard;
        this.packets = shard.packets;
        this.lane = lane;
    }

    void add(Connection connection) {
        connection.queue = this;
        connections.addLast(connection);
    }

    void withdraw(Connection connection) {
        connection.queue = null;
        connections.remove(connection);
    }

    void addAck(int packet) {
        packets.setNext(packet, Packets.NONE);
        if (firstAck == Packets.NONE) {
            firstAck = packet;
        } else {
            packets.setNext(lastAck, packet);
        }
        lastAck = packet;
    }

    long touch() {
        Connection next = connections.peekFirst();
        return next == null ? 0 : next.deadlinePs();
    }

    boolean isEmpty() {
        return firstAck == Packets.NONE && connections.isEmpty();
    }

    int nextWireBytes() {
        return firstAck != Packets.NONE
                ? packets.wireBytes(firstAck)
                : connections.getFirst().nextWireBytes();
    }

    int remove(long nowPs) {
        if (firstAck != Packets.NONE) {
            int ack = firstAck;
            firstAck = packets.next(ack);
            return ack;
        }
        Connection connection = connections.removeFirst();
        if (connection.isRetransmitting()) {
            shard.tally.countRetransmitted();
        }
        int packet = connection.nextPacket(nowPs, packets);
        packets.setBornPs(packet, nowPs);
        if (connection.hasPacket()) {
            connections.addLast(connection);
        } else {
            connection.queue = null;
        }
        return packet;
    }
}
