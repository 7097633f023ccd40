package org.ibtwin.sim.internal.engine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What an adapter remembers of packets that it has stored ahead of a gap: a ring, by sequence number. */
public final class EarlyPackets {
    /** A gap this long is taken for a loss. An estimate. */
    public static final int MOST = 4096;

    private @Nullable RankMessage[] messages = new RankMessage[16];
    private boolean[] ackRequests = new boolean[16];

    // What it has had no room for, since it last asked for that, lies between these.
    private long firstDroppedPsn = Long.MAX_VALUE;
    private long lastDroppedPsn = Long.MIN_VALUE;

    /** Returns false if it has that packet already. */
    boolean add(long expectedPsn, int ahead, RankMessage message, boolean requestsAck) {
        if (ahead >= messages.length) {
            grow(expectedPsn, 2 * Integer.highestOneBit(ahead));
        }
        boolean isNew = !has(expectedPsn + ahead);
        messages[place(expectedPsn + ahead)] = message;
        ackRequests[place(expectedPsn + ahead)] = requestsAck;
        return isNew;
    }

    boolean has(long psn) {
        return messages[place(psn)] != null;
    }

    boolean requestsAck(long psn) {
        return ackRequests[place(psn)];
    }

    RankMessage remove(long psn) {
        RankMessage message = Objects.requireNonNull(messages[place(psn)]);
        messages[place(psn)] = null;
        return message;
    }

    void noteDropped(long psn) {
        firstDroppedPsn = Math.min(firstDroppedPsn, psn);
        lastDroppedPsn = Math.max(lastDroppedPsn, psn);
    }

    boolean mayHaveDropped(long psn) {
        return firstDroppedPsn <= psn && psn <= lastDroppedPsn;
    }

    void forgetDropped() {
        firstDroppedPsn = Long.MAX_VALUE;
        lastDroppedPsn = Long.MIN_VALUE;
    }

    private int place(long psn) {
        return (int) psn & (messages.length - 1);
    }

    private void grow(long firstPsn, int length) {
        @Nullable RankMessage[] moreMessages = new RankMessage[length];
        boolean[] moreRequests = new boolean[length];
        for (long psn = firstPsn; psn < firstPsn + messages.length; psn++) {
            moreMessages[(int) psn & (length - 1)] = messages[place(psn)];
            moreRequests[(int) psn & (length - 1)] = ackRequests[place(psn)];
        }
        messages = moreMessages;
        ackRequests = moreRequests;
    }
}
