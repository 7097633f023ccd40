package org.ibtwin.sim.internal.flow;

import java.util.Arrays;

/**
 * A priority queue whose entries know their place, so that one can be moved or withdrawn at once, which the JDK's
 * cannot do. Entries with equal keys leave in the order of their coming.
 */
final class Heap<E extends Heap.Entry> {
    private static final int OUTSIDE = -1;

    /** Can be in one heap at a time. */
    static class Entry {
        long key;
        long arrival;
        int place = OUTSIDE;

        final boolean isQueued() {
            return place != OUTSIDE;
        }

        final boolean precedes(Entry other) {
            return key != other.key ? key < other.key : arrival < other.arrival;
        }
    }

    private Entry[] entries = new Entry[64];
    private int size;
    private long arrivals;

    boolean isEmpty() {
        return size == 0;
    }

    /** Returns the least key, or {@link Long#MAX_VALUE} if there is none. */
    long firstKey() {
        return size == 0 ? Long.MAX_VALUE : entries[0].key;
    }

    /** Adds an entry, or moves one that is here. */
    void put(E entry, long key) {
        entry.key = key;
        entry.arrival = arrivals++;
        if (entry.isQueued()) {
            rise(entry, sinkHole(entry.place, entry));
        } else {
            if (size == entries.length) {
                entries = Arrays.copyOf(entries, 2 * size);
            }
            rise(entry, size++);
        }
    }

    @SuppressWarnings("unchecked") // Only put adds entries.
    E first() {
        return (E) entries[0];
    }

    E removeFirst() {
        E first = first();
        remove(first);
        return first;
    }

    /** Withdraws an entry, if it is here. */
    void remove(E entry) {
        if (entry.isQueued()) {
            Entry last = entries[--size];
            if (entry.place < size) {
                rise(last, sinkHole(entry.place, last));
            }
            entry.place = OUTSIDE;
        }
    }

    /** Moves a hole down past all that precedes an entry, and returns where it ends. */
    private int sinkHole(int from, Entry entry) {
        int hole = from;
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && entries[child + 1].precedes(entries[child])) {
                child++;
            }
            if (!entries[child].precedes(entry)) {
                break;
            }
            place(entries[child], hole);
            hole = child;
        }
        return hole;
    }

    private void rise(Entry entry, int from) {
        int hole = from;
        for (int parent = (hole - 1) >> 1; hole > 0 && entry.precedes(entries[parent]); parent = (hole - 1) >> 1) {
            place(entries[parent], hole);
            hole = parent;
        }
        place(entry, hole);
    }

    private void place(Entry entry, int place) {
        entries[place] = entry;
        entry.place = place;
    }
}
