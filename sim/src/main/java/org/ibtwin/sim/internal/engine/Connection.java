package org.ibtwin.sim.internal.engine;

import java.util.Objects;
import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.wire.Service;
import org.ibtwin.wire.internal.Opcode;
import org.jspecify.annotations.Nullable;

/** The sending half of a queue pair: it cuts messages into packets. By itself it is unreliable, and forgets what has left. */
class Connection extends Source {
    final int mtuBytes;

    private final Service service;

    // Unfinished messages are chained from oldest to newest. Those before `sending` have left.
    @Nullable
    Message oldest;

    @Nullable
    Message sending;

    private @Nullable Message newest;

    long nextPsn;
    private long unpostedPsn;

    Connection(Service service, Path path, int mtuBytes, long firstPsn) {
        super(path);
        this.service = service;
        this.mtuBytes = mtuBytes;
        this.nextPsn = firstPsn;
        this.unpostedPsn = firstPsn;
    }

    /** Takes a message that has reached the adapter. */
    void send(long nowPs, Message message) {
        message.firstPsn = unpostedPsn;
        unpostedPsn += Math.max(1, Math.ceilDiv(message.bytes, mtuBytes));
        message.endPsn = unpostedPsn;
        if (oldest == null) {
            oldest = message;
        } else {
            Objects.requireNonNull(newest).next = message;
        }
        newest = message;
        if (sending == null) {
            sending = message;
        }
        update(nowPs);
    }

    final boolean isIdle() {
        return oldest == null;
    }

    /** Ends the oldest message with this status, and flushes the others. */
    void fail(long nowPs, CompletionStatus status) {
        Message first = oldest;
        oldest = null;
        sending = null;
        update(nowPs);
        for (Message message = first; message != null; message = message.next) {
            message.finish(nowPs, message.equals(first) ? status : CompletionStatus.FLUSHED);
        }
    }

    /** Hears that a packet has been made. */
    void onSent(long nowPs, int packet, Message message, boolean isLast) {
        if (isLast) {
            oldest = message.next;
            message.finish(nowPs, CompletionStatus.SUCCESS);
        }
    }

    @Override
    boolean hasPacket() {
        return sending != null;
    }

    @Override
    long touch() {
        return super.touch() + nextPsn + unpostedPsn;
    }

    @Override
    final long touchAround() {
        return super.touchAround() + (sending == null ? 0 : sending.endPsn);
    }

    @Override
    final int nextWireBytes() {
        Message message = Objects.requireNonNull(sending);
        return Packets.wireBytes(message.pathOn(this), nextOpcode(message), nextPayloadBytes(message));
    }

    @Override
    final int nextPacket(long nowPs, Packets packets) {
        Message message = Objects.requireNonNull(sending);
        Opcode opcode = nextOpcode(message);
        int packet = packets.create(nowPs, message, message.pathOn(this), opcode, nextPayloadBytes(message), nextPsn);
        if (opcode.endsMessage()) {
            nextPsn = message.endPsn;
            sending = message.next;
        } else {
            nextPsn++;
        }
        onSent(nowPs, packet, message, opcode.endsMessage());
        return packet;
    }

    private Opcode nextOpcode(Message message) {
        return Opcode.of(service, message.operation, nextPsn == message.firstPsn, nextPsn + 1 == message.endPsn);
    }

    private int nextPayloadBytes(Message message) {
        return message.operation.fetches()
                ? 0
                : (int) Math.min(mtuBytes, message.bytes - (nextPsn - message.firstPsn) * mtuBytes);
    }
}
