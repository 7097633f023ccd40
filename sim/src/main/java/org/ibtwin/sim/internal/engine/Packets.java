package org.ibtwin.sim.internal.engine;

import java.util.Arrays;
import java.util.Objects;
import org.ibtwin.wire.Opcode;
import org.jspecify.annotations.Nullable;

/** A pool of packets for one thread. A packet is an int handle to half a cache line of one array. */
final class Packets {
    static final int NONE = 0;

    // The words of a packet, and the fields that share one.
    private static final int ROUTE = 0; // lane << 24 | service level << 16 | destination LID
    private static final int SIZE = 1; // payload bytes << 16 | wire bytes
    private static final int TRAIL = 2; // switches passed << 8 | the port it came in by
    private static final int TRANSPORT = 3; // PSN << 8 | FLAG | opcode
    private static final int NEXT = 4;
    private static final int NEXT_TURN = 5;
    private static final int BORN_HIGH = 6;
    private static final int BORN_LOW = 7;
    private static final int WORDS = 8;

    /** In a request it asks for an ACK, and in an ACK it makes a NAK. */
    private static final int FLAG = 0x80;

    private int[] words = new int[2 * WORDS];
    private @Nullable Message[] messages = new Message[2];
    private int end = WORDS; // The first place is never used, so that 0 can mean NONE.
    private int firstFree = NONE;
    private int live;

    int create(Message message, Opcode opcode, int payloadBytes, long psn, boolean flag) {
        int packet = allocate(message);
        words[packet + SIZE] = payloadBytes << 16 | opcode.packetBytes(payloadBytes);
        words[packet + TRAIL] = 0;
        words[packet + TRANSPORT] = (int) psn << 8 | (flag ? FLAG : 0) | opcode.code();
        return packet;
    }

    int createAck(Message message, long psn) {
        return create(message, Opcode.RC_ACKNOWLEDGE, 0, psn, false);
    }

    int createNak(Message message, long missingPsn) {
        return create(message, Opcode.RC_ACKNOWLEDGE, 0, missingPsn, true);
    }

    /** Takes a packet out of another pool, and returns its handle in this one. */
    int moveFrom(Packets other, int packet) {
        int moved = allocate(other.message(packet));
        System.arraycopy(other.words, packet, words, moved, WORDS);
        other.free(packet);
        return moved;
    }

    void free(int packet) {
        messages[packet / WORDS] = null;
        words[packet + NEXT] = firstFree;
        firstFree = packet;
        live--;
    }

    /** The array need not start on a cache line, so a packet may lie across two. */
    int touch(int packet) {
        return words[packet] ^ words[packet + WORDS - 1];
    }

    int live() {
        return live;
    }

    /** Returns the message that the packet is a part of, or acknowledges. */
    Message message(int packet) {
        return Objects.requireNonNull(messages[packet / WORDS]);
    }

    void address(int packet, Connection.Path path) {
        words[packet + ROUTE] = path.serviceLevel() << 16 | path.destinationLid();
    }

    int destinationLid(int packet) {
        return words[packet + ROUTE] & 0xFFFF;
    }

    int serviceLevel(int packet) {
        return words[packet + ROUTE] >>> 16 & 0xFF;
    }

    /** Returns the lane of the last link that the packet has crossed. */
    int lane(int packet) {
        return words[packet + ROUTE] >>> 24;
    }

    void setLane(int packet, int lane) {
        words[packet + ROUTE] = lane << 24 | (words[packet + ROUTE] & 0xFF_FFFF);
    }

    int wireBytes(int packet) {
        return words[packet + SIZE] & 0xFFFF;
    }

    int payloadBytes(int packet) {
        return words[packet + SIZE] >>> 16;
    }

    /** Notes that the packet has come into a switch, and returns how many it has been in. */
    int enterSwitch(int packet, int inputPort) {
        int switches = (words[packet + TRAIL] >>> 8) + 1;
        words[packet + TRAIL] = switches << 8 | inputPort;
        return switches;
    }

    int inputPort(int packet) {
        return words[packet + TRAIL] & 0xFF;
    }

    boolean is(int packet, Opcode opcode) {
        return (words[packet + TRANSPORT] & (FLAG - 1)) == opcode.code();
    }

    boolean endsMessage(int packet) {
        return is(packet, Opcode.RC_RDMA_WRITE_LAST) || is(packet, Opcode.RC_RDMA_WRITE_ONLY);
    }

    boolean requestsAck(int packet) {
        return (words[packet + TRANSPORT] & FLAG) != 0;
    }

    boolean isNak(int ack) {
        return requestsAck(ack);
    }

    int psn(int packet) {
        return words[packet + TRANSPORT] >>> 8;
    }

    /** Returns the packet behind this one in its queue. */
    int next(int packet) {
        return words[packet + NEXT];
    }

    void setNext(int packet, int next) {
        words[packet + NEXT] = next;
    }

    /** For the head of a queue, returns the head of the queue whose turn comes next. */
    int nextTurn(int packet) {
        return words[packet + NEXT_TURN];
    }

    void setNextTurn(int packet, int next) {
        words[packet + NEXT_TURN] = next;
    }

    /** Returns when a data packet's first bit left its adapter. */
    long bornPs(int packet) {
        return (long) words[packet + BORN_HIGH] << 32 | Integer.toUnsignedLong(words[packet + BORN_LOW]);
    }

    void setBornPs(int packet, long timePs) {
        words[packet + BORN_HIGH] = (int) (timePs >>> 32);
        words[packet + BORN_LOW] = (int) timePs;
    }

    private int allocate(Message message) {
        int packet = firstFree;
        if (packet != NONE) {
            firstFree = words[packet + NEXT];
        } else {
            if (end == words.length) {
                grow();
            }
            packet = end;
            end += WORDS;
        }
        messages[packet / WORDS] = message;
        live++;
        return packet;
    }

    private void grow() {
        if (Events.argument(2L * end - 1) != 2 * end - 1) {
            throw new OutOfMemoryError("more packets are under way than one thread can hold");
        }
        words = Arrays.copyOf(words, 2 * end);
        messages = Arrays.copyOf(messages, 2 * messages.length);
    }
}
