package org.ibtwin.sim.internal.engine;

import java.util.Objects;
import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.wire.Service;
import org.ibtwin.wire.internal.Syndrome;
import org.jspecify.annotations.Nullable;

/** A connection that keeps each message until it is acknowledged, and goes back to the first packet that is not. */
abstract class ReliableConnection extends Connection {
    private final Actor owner;
    private final Retries rules;

    // All before these are acknowledged, and sent at least once.
    private long unacknowledgedPsn;
    private long unsentPsn;

    /** The ACK timer runs until all before this is acknowledged. */
    private long awaitedPsn;

    private long deadlinePs = Calendar.NEVER;
    private long progressPs;
    private int sinceAckRequest;
    private int retries;
    private int rnrRetries;
    private int unfinishedFetches;
    private boolean hasGoneBack;

    ReliableConnection(Actor owner, Path path, int mtuBytes, long firstPsn, Retries rules) {
        super(Service.RC, path, mtuBytes, firstPsn);
        this.owner = owner;
        this.rules = rules;
        this.unacknowledgedPsn = firstPsn;
        this.unsentPsn = firstPsn;
    }

    /** Moves to another path now that the retries have run out, or returns false if it has none. */
    abstract boolean migrate(long nowPs);

    /** Tells whether a NAK still means that later packets were dropped, after an ACK has covered the one that it names. */
    boolean heedsOvertakenNaks() {
        return false;
    }

    /** Hears of each packet that leaves. */
    void onPacket(long nowPs, int packet, boolean isRepeat) {}

    void onTimeout(long nowPs) {}

    /** Hears that something new is acknowledged, and whether packets were sent again since the last time. */
    void onProgress(long nowPs, boolean afterGoingBack) {}

    /** Returns since when it has had messages and no progress. */
    final long waitingSincePs() {
        return progressPs;
    }

    /** Returns how many packets of one of its messages have left at least once. */
    final long packetsSentOf(Message message) {
        return Math.clamp(unsentPsn, message.firstPsn, message.endPsn) - message.firstPsn;
    }

    final long packetsAcknowledgedOf(Message message) {
        return Math.clamp(unacknowledgedPsn, message.firstPsn, message.endPsn) - message.firstPsn;
    }

    @Override
    final void send(long nowPs, Message message) {
        if (isIdle()) {
            progressPs = nowPs;
        }
        unfinishedFetches += message.operation.fetches() ? 1 : 0;
        super.send(nowPs, message);
    }

    /** Takes an ACK, which covers its own sequence number, or a NAK, which names the one that was not taken. */
    final void acknowledge(long nowPs, int psn, int syndrome) {
        boolean isAck = syndrome == Syndrome.ACK;
        boolean showsNewLoss = syndrome == Syndrome.SEQUENCE_ERROR && !hasGoneBack;
        long waitedSincePs = progressPs;
        boolean isCurrent = acknowledgeBefore(nowPs, isAck ? psn + 1 : psn);
        if (showsNewLoss) {
            progressPs = waitedSincePs; // What it covers arrived before the loss, so the stall goes on.
        }
        if (isCurrent && !isAck && !isIdle()) {
            obey(nowPs, syndrome);
        } else if (syndrome == Syndrome.SEQUENCE_ERROR && heedsOvertakenNaks() && !isIdle()) {
            goBack(); // It costs no retry, since there has been progress.
        }
        update(nowPs);
    }

    /** Returns the READ or atomic that a response belongs to, if it is the very one that is awaited. */
    final @Nullable Message awaiting(long nowPs, int psn) {
        boolean isNext = acknowledgeBefore(nowPs, psn);
        update(nowPs);
        return isNext && oldest != null && oldest.operation.fetches() ? oldest : null;
    }

    /** Takes the response that {@link #awaiting} has approved. */
    final void takeResponse(long nowPs) {
        advance(nowPs, unacknowledgedPsn + 1);
        update(nowPs);
    }

    /** Goes back if an ACK is overdue, and returns when to look again. */
    public final long expire(long nowPs) {
        if (deadlinePs <= nowPs) {
            onTimeout(nowPs);
            retry(nowPs);
            update(nowPs);
        }
        return deadlinePs;
    }

    @Override
    void fail(long nowPs, CompletionStatus status) {
        deadlinePs = Calendar.NEVER;
        super.fail(nowPs, status);
    }

    @Override
    final boolean hasPacket() {
        return sending != null
                && nextPsn - unacknowledgedPsn < rules.windowPackets()
                && (unfinishedFetches <= rules.mostFetches()
                        || !sending.operation.fetches()
                        || fetchesSent() < rules.mostFetches());
    }

    @Override
    final void onSent(long nowPs, int packet, Message message, boolean isLast) {
        onPacket(nowPs, packet, nextPsn <= unsentPsn);
        unsentPsn = Math.max(unsentPsn, nextPsn);
        if (++sinceAckRequest == rules.ackEvery() || isLast) {
            path.port().packets.set(packet, Packets.ACK_REQUEST);
            sinceAckRequest = 0;
            awaitedPsn = nextPsn;
            if (deadlinePs == Calendar.NEVER) {
                deadlinePs = rules.deadlinePs(nowPs);
                owner.armTimer(deadlinePs);
            }
        }
    }

    /** Learns that the responder has done all before a sequence number. Returns whether just that is now awaited. */
    private boolean acknowledgeBefore(long nowPs, int wirePsn) {
        long psn = unacknowledgedPsn + Psn.ahead(wirePsn, unacknowledgedPsn);
        if (isIdle() || psn < unacknowledgedPsn || psn > unsentPsn) {
            return false;
        }
        long limit = unfinishedFetches == 0 ? psn : Math.min(psn, firstUnansweredPsn());
        advance(nowPs, limit);
        if (limit < psn && !hasGoneBack) {
            retry(nowPs); // The responder is past a READ or an atomic whose response was lost.
        }
        return limit == psn;
    }

    private void advance(long nowPs, long psn) {
        if (psn == unacknowledgedPsn) {
            return;
        }
        unacknowledgedPsn = psn;
        onProgress(nowPs, hasGoneBack);
        progressPs = nowPs;
        retries = 0;
        rnrRetries = 0;
        hasGoneBack = false;
        deadlinePs = psn < awaitedPsn ? rules.deadlinePs(nowPs) : Calendar.NEVER;
        while (oldest != null && oldest.endPsn <= psn) {
            Message done = oldest;
            oldest = done.next;
            unfinishedFetches -= done.operation.fetches() ? 1 : 0;
            done.finish(nowPs, CompletionStatus.SUCCESS);
        }
        if (nextPsn < psn) {
            rewind();
        }
    }

    private void obey(long nowPs, int nak) {
        if (nak == Syndrome.SEQUENCE_ERROR) {
            retry(nowPs);
        } else if (!Syndrome.isNotReady(nak)) {
            fail(nowPs, statusOf(nak));
        } else if (rules.rnrRetryCount() != Retries.FOR_EVER && ++rnrRetries > rules.rnrRetryCount()) {
            fail(nowPs, CompletionStatus.RNR_RETRIES_EXCEEDED);
        } else {
            retries = 0;
            rewind();
            pauseUntil(nowPs + Syndrome.waitPs(nak));
        }
    }

    private void retry(long nowPs) {
        if (++retries > rules.retryCount()) {
            if (!migrate(nowPs)) {
                fail(nowPs, CompletionStatus.RETRIES_EXCEEDED);
                return;
            }
            retries = 0;
        }
        goBack();
    }

    private void goBack() {
        hasGoneBack = true;
        rewind();
    }

    private void rewind() {
        nextPsn = unacknowledgedPsn;
        awaitedPsn = unacknowledgedPsn;
        deadlinePs = Calendar.NEVER;
        sending = oldest;
    }

    private long firstUnansweredPsn() {
        Message message = Objects.requireNonNull(oldest);
        while (!message.operation.fetches()) {
            message = Objects.requireNonNull(message.next);
        }
        return Math.max(message.firstPsn, unacknowledgedPsn);
    }

    private int fetchesSent() {
        int count = 0;
        for (Message message = oldest; message != null && !message.equals(sending); message = message.next) {
            count += message.operation.fetches() ? 1 : 0;
        }
        return count;
    }

    private static CompletionStatus statusOf(int nak) {
        return switch (nak) {
            case Syndrome.INVALID_REQUEST -> CompletionStatus.REMOTE_INVALID_REQUEST;
            case Syndrome.ACCESS_ERROR -> CompletionStatus.REMOTE_ACCESS_ERROR;
            default -> CompletionStatus.REMOTE_OPERATION_ERROR;
        };
    }
}
