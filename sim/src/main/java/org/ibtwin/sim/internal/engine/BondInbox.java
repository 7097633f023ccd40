package org.ibtwin.sim.internal.engine;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** The receiving end of a {@link Bond}: it passes each message on once, and in order. Only the receiver's thread uses it. */
final class BondInbox {
    private final Map<Long, RankMessage> early = new HashMap<>();

    /** For each message under way, the packets that any copy has brought. */
    private final Map<Long, BitSet> packetsIn = new HashMap<>();

    private long nextSequence;

    /** Takes a packet by its place in its message, and tells whether no other copy of that has brought it. */
    boolean isNew(long sequence, int place) {
        if (sequence < nextSequence) {
            return false;
        }
        BitSet brought = packetsIn.computeIfAbsent(sequence, _ -> new BitSet());
        boolean isNew = !brought.get(place);
        brought.set(place);
        return isNew;
    }

    void take(long nowPs, RankMessage message, long sequence, AdapterPort port) {
        if (sequence >= nextSequence) {
            early.put(sequence, message);
        }
        for (RankMessage next = early.remove(nextSequence); next != null; next = early.remove(nextSequence)) {
            packetsIn.remove(nextSequence++);
            next.receiver.deliver(nowPs, next, port);
        }
    }
}
