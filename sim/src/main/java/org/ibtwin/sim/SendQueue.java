package org.ibtwin.sim;

import java.util.ArrayDeque;
import java.util.Deque;

/** What an adapter has to send on one lane: ACKs first, then a packet from each connection in turn. */
final class SendQueue {
    private final Packets packets;
    private final Deque<Connection> connections = new ArrayDeque<>(1);
    private int firstAck = Packets.NONE;
    private int lastAck = Packets.NONE;

    SendQueue(Packets packets) {
        this.packets = packets;
    }

    void add(Connection connection) {
        connections.addLast(connection);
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

    boolean isEmpty() {
        return firstAck == Packets.NONE && connections.isEmpty();
    }

    int nextWireBytes() {
        return firstAck != Packets.NONE
                ? packets.wireBytes(firstAck)
                : connections.getFirst().nextWireBytes();
    }

    int remove() {
        if (firstAck != Packets.NONE) {
            int ack = firstAck;
            firstAck = packets.next(ack);
            return ack;
        }
        Connection connection = connections.removeFirst();
        int packet = connection.nextPacket(packets);
        if (connection.hasPacket()) {
            connections.addLast(connection);
        }
        return packet;
    }
}
