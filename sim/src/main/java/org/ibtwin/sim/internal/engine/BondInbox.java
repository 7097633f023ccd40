package org.ibtwin.sim.internal.engine;

import java.util.HashMap;
import java.util.Map;

/** The receiving end of a {@link Bond}: it passes each message on once, and in order. Only the receiver's thread uses it. */
final class BondInbox {
    private final Map<Long, RankMessage> early = new HashMap<>();

    /** For each message under way, how far its furthest copy has come. */
    private final Map<Long, Long> mostPacketsIn = new HashMap<>();

    private long nextSequence;

    /** Takes the next packet of a copy, and tells whether no other copy of its message has brought that. */
    boolean isNew(RankMessage copy, long sequence) {
        if (++copy.packetsIn <= mostPacketsIn.getOrDefault(sequence, 0L) || sequence < nextSequence) {
            return false;
        }
        mostPacketsIn.put(sequence, copy.packetsIn);
        return true;
    }

    void take(long nowPs, RankMessage message, long sequence, AdapterPort port) {
        if (sequence >= nextSequence) {
            early.put(sequence, message);
        }
        for (RankMessage next = early.remove(nextSequence); next != null; next = early.remove(nextSequence)) {
            mostPacketsIn.remove(nextSequence++);
            next.receiver.deliver(nowPs, next, port);
        }
    }
}
