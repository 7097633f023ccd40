package org.ibtwin.sim.internal.engine;

import java.util.Objects;
import org.ibtwin.wire.Opcode;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a reliable connection between two ranks: segmentation, acknowledgement and go-back-N.
 *
 * <p>It exists only while it has messages, so an all-to-all holds a few for each rank and not one for each pair. The
 * destination's thread reads only its final fields.
 */
final class Connection {
    /** Well below half of the 24-bit sequence space, beyond which old and new packets would look alike. */
    private static final int MOST_UNACKNOWLEDGED = 1 << 22;

    /** One direction between the two ends. */
    record Path(int destinationLid, int serviceLevel) {}

    /** What all connections of a run have in common. */
    record Rules(int mtuBytes, int ackEvery, long ackTimeoutPs, int retryCount) {}

    final int sourceRank;
    final int destinationRank;
    final Path out;
    final Path back;
    final Responder responder = new Responder();

    /** The queue in which it waits for its turn, if it does. */
    @Nullable
    SendQueue queue;

    private final Rules rules;

    // Messages that have reached the adapter are chained from oldest to newest. Those before `sending` have left.
    private @Nullable Message oldest;
    private @Nullable Message sending;
    private @Nullable Message newest;

    // In this order: all before are acknowledged, sent in this attempt, sent at least once, and posted.
    private long unacknowledgedPsn;
    private long nextPsn;
    private long unsentPsn;
    private long unpostedPsn;

    /** The ACK timer runs until all before this is acknowledged. */
    private long awaitedPsn;

    private long deadlinePs = Calendar.NEVER;
    private int sinceAckRequest;
    private int retries;

    Connection(int sourceRank, int destinationRank, Path out, Path back, Rules rules) {
        this.sourceRank = sourceRank;
        this.destinationRank = destinationRank;
        this.out = out;
        this.back = back;
        this.rules = rules;
    }

    Message post(long bytes, int tag, long nowPs) {
        long firstPsn = unpostedPsn;
        unpostedPsn += Math.max(1, Math.ceilDiv(bytes, rules.mtuBytes()));
        return new Message(this, bytes, tag, nowPs, firstPsn, unpostedPsn);
    }

    /** Takes a posted message that has reached the adapter. */
    void enqueue(Message message) {
        if (oldest == null) {
            oldest = message;
        } else {
            Objects.requireNonNull(newest).next = message;
        }
        newest = message;
        if (sending == null) {
            sending = message;
        }
    }

    boolean hasPacket() {
        return sending != null && nextPsn - unacknowledgedPsn < MOST_UNACKNOWLEDGED && !hasFailed();
    }

    boolean isRetransmitting() {
        return nextPsn < unsentPsn;
    }

    boolean isDone() {
        return unacknowledgedPsn == unpostedPsn;
    }

    boolean hasFailed() {
        return retries > rules.retryCount();
    }

    long deadlinePs() {
        return deadlinePs;
    }

    int nextWireBytes() {
        Message message = Objects.requireNonNull(sending);
        return nextOpcode(message).packetBytes(nextPayloadBytes(message));
    }

    int nextPacket(long nowPs, Packets packets) {
        Message message = Objects.requireNonNull(sending);
        boolean last = nextPsn + 1 == message.endPsn;
        boolean ackRequest = ++sinceAckRequest == rules.ackEvery() || last;
        int packet = packets.create(message, nextOpcode(message), nextPayloadBytes(message), nextPsn, ackRequest);
        packets.address(packet, out);

        unsentPsn = Math.max(unsentPsn, ++nextPsn);
        if (ackRequest) {
            sinceAckRequest = 0;
            awaitedPsn = nextPsn;
            deadlinePs = Math.min(deadlinePs, nowPs + rules.ackTimeoutPs());
        }
        if (last) {
            sending = message.next;
        }
        return packet;
    }

    /** Learns that the responder has all before this sequence number. Returns false if that is old news. */
    boolean acknowledgeBefore(long nowPs, int wirePsn) {
        int progress = Psn.ahead(wirePsn, unacknowledgedPsn);
        if (progress > 0) {
            unacknowledgedPsn += progress;
            retries = 0;
            deadlinePs = unacknowledgedPsn < awaitedPsn ? nowPs + rules.ackTimeoutPs() : Calendar.NEVER;
            if (nextPsn < unacknowledgedPsn) {
                resume();
            }
        }
        return progress >= 0;
    }

    /** Goes back to the first packet that is not acknowledged, which uses up one retry. */
    void retry() {
        retries++;
        resume();
    }

    /** Removes the oldest message if it is acknowledged, or if the connection has failed. */
    @Nullable
    Message pollFinished() {
        Message message = oldest;
        if (message == null || (message.endPsn > unacknowledgedPsn && !hasFailed())) {
            return null;
        }
        oldest = message.next;
        return message;
    }

    boolean isAcknowledged(Message message) {
        return message.endPsn <= unacknowledgedPsn;
    }

    private void resume() {
        nextPsn = unacknowledgedPsn;
        awaitedPsn = unacknowledgedPsn;
        deadlinePs = Calendar.NEVER;
        sending = oldest;
        while (sending != null && isAcknowledged(sending)) {
            sending = sending.next;
        }
    }

    private Opcode nextOpcode(Message message) {
        return Opcode.rcRdmaWrite(nextPsn == message.firstPsn, nextPsn + 1 == message.endPsn);
    }

    private int nextPayloadBytes(Message message) {
        return (int) Math.min(rules.mtuBytes(), message.bytes - (nextPsn - message.firstPsn) * rules.mtuBytes());
    }
}
