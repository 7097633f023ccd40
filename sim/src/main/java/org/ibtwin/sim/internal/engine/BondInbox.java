package org.ibtwin.sim.internal.engine;

import java.util.HashMap;
import java.util.Map;

/** The receiving end of a {@link Bond}: it passes each message on once, and in order. Only the receiver's thread uses it. */
final class BondInbox {
    private final Map<Long, RankMessage> early = new HashMap<>();

    /** For each message under way, how far its furthest copy has come. */
    private final Map<Long, Long> mostBytesIn = new HashMap<>();

    private long nextSequence;

    /** Returns how much of a packet's payload no other copy of its message has brought. */
    int newBytes(RankMessage copy, long sequence, int payloadBytes) {
        copy.bytesIn += payloadBytes;
        long knownBytes = mostBytesIn.getOrDefault(sequence, 0L);
        if (sequence < nextSequence || copy.bytesIn <= knownBytes) {
            return 0;
        }
        mostBytesIn.put(sequence, copy.bytesIn);
        return (int) (copy.bytesIn - knownBytes);
    }

    void take(long nowPs, RankMessage message, long sequence, AdapterPort port) {
        if (sequence >= nextSequence) {
            early.put(sequence, message);
        }
        for (RankMessage next = early.remove(nextSequence); next != null; next = early.remove(nextSequence)) {
            mostBytesIn.remove(nextSequence++);
            next.receiver.deliver(nowPs, next, port);
        }
    }
}
