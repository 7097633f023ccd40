package org.ibtwin.sim.internal.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.PriorityQueue;

/**
 * The events of coming windows, in no order within a window.
 *
 * <p>The near future is a wheel with a slot for each window. A slot is a chain of small chunks from one arena, so that
 * memory follows the number of events, and a chunk is used again while it is still in the cache. Long timers wait in a
 * heap.
 */
final class Calendar {
    static final long NEVER = Long.MAX_VALUE;

    private static final int SLOTS = 4096;

    /** A chunk is a row of pairs: first where the chunk before it ends, then each event and its unit. */
    private static final int CHUNK = 128;

    /** Enough to divide each time on the wheel exactly by a multiplication, which is many times as fast. */
    private static final int RECIPROCAL_BITS = 48;

    private static final int PAIR = 2;
    private static final int EMPTY = 0;

    private record Distant(long window, int unit, long event) {}

    private final long windowPs;
    private final long windowReciprocal;
    private final int[] slotEnd = new int[SLOTS];
    private final BitSet occupied = new BitSet(SLOTS);
    private final PriorityQueue<Distant> distant = new PriorityQueue<>((a, b) -> Long.compare(a.window, b.window));
    private long[] arena = new long[16 * CHUNK];
    private int arenaEnd = CHUNK; // The first chunk is never used, so that 0 can mean EMPTY.
    private int freeChunk = EMPTY;
    private long current;

    Calendar(long windowPs) {
        this.windowPs = windowPs;
        this.windowReciprocal = Math.ceilDiv(1L << RECIPROCAL_BITS, windowPs);
    }

    void add(long timePs, int unit, long event) {
        long aheadPs = timePs - current * windowPs;
        if (aheadPs >= SLOTS * windowPs) {
            addDistant(timePs, unit, event);
            return;
        }
        long windowsAhead = (aheadPs * windowReciprocal) >>> RECIPROCAL_BITS;
        int slot = slotOf(current + windowsAhead);
        int end = slotEnd[slot];
        if ((end & (CHUNK - 1)) == 0) {
            end = chainChunk(slot);
        }
        arena[end] = Events.withOffset(event, aheadPs - windowsAhead * windowPs);
        arena[end + 1] = unit;
        slotEnd[slot] = end + PAIR;
    }

    /** Returns the first window that has an event, or {@link #NEVER}. */
    long nextWindow() {
        int slot = occupied.nextSetBit(slotOf(current));
        if (slot < 0) {
            slot = occupied.nextSetBit(0);
        }
        long near = slot < 0 ? NEVER : current + slotOf(slot - current);
        return distant.isEmpty() ? near : Math.min(near, distant.element().window());
    }

    /** Moves a window's events to the batch. No earlier window may have any. */
    void take(long window, Batch batch) {
        current = window;
        batch.clear();
        int slot = slotOf(window);
        for (int end = slotEnd[slot]; end != EMPTY; ) {
            int chunk = (end - 1) & -CHUNK;
            batch.addPairs(arena, chunk + PAIR, end);
            end = (int) arena[chunk];
            arena[chunk] = freeChunk;
            freeChunk = chunk;
        }
        slotEnd[slot] = EMPTY;
        occupied.clear(slot);
        while (!distant.isEmpty() && distant.element().window() == window) {
            Distant due = distant.remove();
            batch.addPairs(new long[] {due.event(), due.unit()}, 0, PAIR);
        }
    }

    private void addDistant(long timePs, int unit, long event) {
        distant.add(new Distant(timePs / windowPs, unit, Events.withOffset(event, timePs % windowPs)));
    }

    private int chainChunk(int slot) {
        int chunk = freeChunk;
        if (chunk != EMPTY) {
            freeChunk = (int) arena[chunk];
        } else {
            chunk = arenaEnd;
            arenaEnd += CHUNK;
            if (arenaEnd > arena.length) {
                arena = Arrays.copyOf(arena, 2 * arena.length);
            }
        }
        arena[chunk] = slotEnd[slot];
        occupied.set(slot);
        return chunk + PAIR;
    }

    private static int slotOf(long window) {
        return (int) window & (SLOTS - 1);
    }
}
