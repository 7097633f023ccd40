package org.ibtwin.sim;

import java.util.Objects;
import org.ibtwin.wire.Opcode;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a reliable connection between two ranks: segmentation, sequence numbers and acknowledgement.
 *
 * <p>It exists only while it has messages, so an all-to-all holds a few for each rank and not one for each pair. The
 * requester's thread and the responder's each keep to their own fields.
 */
final class Connection {
    private static final int PSN_MASK = 0xFF_FFFF;

    /** One direction between the two ends. */
    record Path(int destinationLid, int lane) {}

    final int sourceRank;
    final int destinationRank;
    final Path out;
    final Path back;

    private final int mtuBytes;
    private final int ackEvery;

    // The requester's. Messages are chained from oldest to newest, and those before `sending` have left.
    private @Nullable Message oldest;
    private @Nullable Message sending;
    private @Nullable Message newest;
    private long sentBytes;
    private int nextPsn;
    private int sinceAckRequest;
    private int openMessages;

    // The responder's.
    private int expectedPsn;

    Connection(int sourceRank, int destinationRank, Path out, Path back, SimulationSettings settings) {
        this.sourceRank = sourceRank;
        this.destinationRank = destinationRank;
        this.out = out;
        this.back = back;
        this.mtuBytes = settings.mtuBytes();
        this.ackEvery = settings.ackEvery();
    }

    /** Makes a message. The connection stays open until it is acknowledged. */
    Message post(long bytes, int tag, long nowPs) {
        openMessages++;
        return new Message(this, bytes, tag, nowPs);
    }

    /** Queues a posted message, and returns whether the connection had nothing to send before. */
    boolean enqueue(Message message) {
        if (oldest == null) {
            oldest = message;
        } else {
            Objects.requireNonNull(newest).next = message;
        }
        newest = message;
        boolean wasIdle = sending == null;
        if (wasIdle) {
            sending = message;
        }
        return wasIdle;
    }

    boolean hasPacket() {
        return sending != null;
    }

    boolean isOpen() {
        return openMessages > 0;
    }

    int nextWireBytes() {
        long leftBytes = Objects.requireNonNull(sending).bytes - sentBytes;
        return nextOpcode(leftBytes).packetBytes((int) Math.min(leftBytes, mtuBytes));
    }

    int nextPacket(Packets packets) {
        Message message = Objects.requireNonNull(sending);
        long leftBytes = message.bytes - sentBytes;
        int payloadBytes = (int) Math.min(leftBytes, mtuBytes);
        boolean last = leftBytes == payloadBytes;
        boolean ackRequest = ++sinceAckRequest == ackEvery || last;
        int packet = packets.create(message, nextOpcode(leftBytes), payloadBytes, nextPsn, ackRequest);
        packets.address(packet, out.destinationLid(), out.lane());

        if (ackRequest) {
            sinceAckRequest = 0;
        }
        sentBytes += payloadBytes;
        if (last) {
            message.lastPsn = nextPsn;
            sending = message.next;
            sentBytes = 0;
        }
        nextPsn = (nextPsn + 1) & PSN_MASK;
        return packet;
    }

    /** Removes the oldest message if an ACK of this PSN covers it. An ACK covers all that went before it. */
    @Nullable
    Message pollAcknowledged(int psn) {
        Message message = oldest;
        if (message == null || message.equals(sending) || ((psn - message.lastPsn) & PSN_MASK) > PSN_MASK / 2) {
            return null;
        }
        oldest = message.next;
        openMessages--;
        return message;
    }

    /** At the responder, takes a packet if it is the next in sequence. */
    boolean accept(int psn) {
        if (psn != expectedPsn) {
            return false;
        }
        expectedPsn = (psn + 1) & PSN_MASK;
        return true;
    }

    private Opcode nextOpcode(long leftBytes) {
        return Opcode.rcRdmaWrite(sentBytes == 0, leftBytes <= mtuBytes);
    }
}
