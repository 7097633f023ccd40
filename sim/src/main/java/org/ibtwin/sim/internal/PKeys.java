package org.ibtwin.sim.internal;

import static org.ibtwin.fabric.Partition.FULL_MEMBER_BIT;

import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.wire.internal.PKeyTable;

/** The partition keys of one port. The top bit of a key says that the port is a full member. */
public final class PKeys {
    /** What no table matches. */
    public static final int INVALID = 0;

    static final PKeys DEFAULT = new PKeys(new int[] {PKeyTable.DEFAULT_KEY});

    private final int[] keys;

    PKeys(int[] keys) {
        this.keys = keys;
    }

    /** Tells whether two keys name one partition, and at least one is a full member's. */
    public static boolean match(int a, int b) {
        return partition(a) == partition(b) && partition(a) != INVALID && ((a | b) & FULL_MEMBER_BIT) != 0;
    }

    public static boolean isLimited(int key) {
        return key != INVALID && (key & FULL_MEMBER_BIT) == 0;
    }

    public static int asFullMember(int key) {
        return key | FULL_MEMBER_BIT;
    }

    /** Returns an entry, or {@link #INVALID}. */
    public int at(int index) {
        return index < keys.length ? keys[index] : INVALID;
    }

    public List<Integer> toList() {
        return IntStream.of(keys).boxed().toList();
    }

    /** Returns the best key that the port has for the partition of this one, or {@link #INVALID}. */
    public int keyFor(int key) {
        int best = INVALID;
        for (int own : keys) {
            best = partition(own) == partition(key) ? Math.max(best, own) : best;
        }
        return best;
    }

    /** Tells whether an adapter with this table takes a packet. */
    public boolean accepts(int key) {
        return match(keyFor(key), key);
    }

    /** Tells whether a switch lets a packet out towards the holder of this table. */
    public boolean letsOut(int key) {
        return partition(keyFor(key)) != INVALID;
    }

    /** Tells whether a switch lets a packet in from the holder, which may not claim to be more than it is. */
    public boolean letsIn(int key) {
        return letsOut(key) && key <= keyFor(key);
    }

    private static int partition(int key) {
        return key & ~FULL_MEMBER_BIT;
    }
}
