package org.ibtwin.sim.internal.engine;

import java.util.Arrays;

/** What one unit has left to do in this window, in order. It is short and nearly sorted, so insertion is fastest. */
final class Agenda {
    private long[] events = new long[64];
    private int next;
    private int end;

    void load(Batch batch, int run) {
        next = 0;
        end = 0;
        for (int at = batch.start(run), to = batch.start(run + 1); at < to; at++) {
            insertFromEnd(batch.event(at));
        }
    }

    /** Most of what an event adds is due at once, as after an ACK, or a whole packet later. */
    void add(long event) {
        if (next > 0 && next < end && event < events[(next + end) >>> 1]) {
            insertFromStart(event);
        } else {
            insertFromEnd(event);
        }
    }

    boolean isEmpty() {
        return next == end;
    }

    long remove() {
        return events[next++];
    }

    private void insertFromStart(long event) {
        int at = --next;
        for (; events[at + 1] < event; at++) {
            events[at] = events[at + 1];
        }
        events[at] = event;
    }

    private void insertFromEnd(long event) {
        if (end == events.length) {
            events = Arrays.copyOf(events, 2 * end);
        }
        int at = end++;
        for (; at > next && events[at - 1] > event; at--) {
            events[at] = events[at - 1];
        }
        events[at] = event;
    }
}
