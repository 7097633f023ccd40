package org.ibtwin.sim.internal.flow;

import org.jspecify.annotations.Nullable;

/**
 * Simulated time, and all that is due in it. Timers of one time fire in the order in which they were set.
 *
 * <p>The ranks of a collective move in step, so many timers share a time, and take one place in the heap together.
 */
final class Timeline {
    static final long NEVER = Long.MAX_VALUE;

    private static final int RECENT_BITS = 8;
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    /** An action that can be set for one time after another. */
    abstract static class Timer {
        private @Nullable Moment moment;
        private @Nullable Timer previous;
        private @Nullable Timer next;

        static Timer of(Runnable action) {
            return new Timer() {
                @Override
                void fire() {
                    action.run();
                }
            };
        }

        abstract void fire();

        final boolean isSet() {
            return moment != null;
        }
    }

    /** A chain of timers, whose time is its key. */
    private static final class Moment extends Heap.Entry {
        @Nullable
        Timer first;

        @Nullable
        Timer last;
    }

    private final Heap<Moment> moments = new Heap<>();

    /** By a hash of the time. A time that has lost its place here gets a second moment, which follows the first. */
    private final @Nullable Moment[] recent = new Moment[1 << RECENT_BITS];

    private long nowPs;

    long nowPs() {
        return nowPs;
    }

    long nextPs() {
        return moments.firstKey();
    }

    void at(long timePs, Runnable action) {
        set(Timer.of(action), timePs);
    }

    void set(Timer timer, long timePs) {
        cancel(timer);
        Moment moment = momentAt(timePs);
        timer.moment = moment;
        timer.previous = moment.last;
        timer.next = null;
        if (moment.last == null) {
            moment.first = timer;
        } else {
            moment.last.next = timer;
        }
        moment.last = timer;
    }

    void cancel(Timer timer) {
        Moment moment = timer.moment;
        if (moment == null) {
            return;
        }
        timer.moment = null;
        if (timer.previous == null) {
            moment.first = timer.next;
        } else {
            timer.previous.next = timer.next;
        }
        if (timer.next == null) {
            moment.last = timer.previous;
        } else {
            timer.next.previous = timer.previous;
        }
        if (moment.first == null) {
            moments.remove(moment);
        }
    }

    /** Goes to the next time at which anything is due, runs all of that, and returns how many actions these were. */
    int runNext() {
        nowPs = nextPs();
        int actions = 0;
        while (nextPs() == nowPs) {
            Moment moment = moments.first();
            for (Timer due = moment.first; due != null; due = moment.first) {
                cancel(due);
                due.fire();
                actions++;
            }
        }
        return actions;
    }

    /** Goes to a time before which nothing is due. */
    void skipTo(long timePs) {
        nowPs = Math.max(nowPs, timePs);
    }

    private Moment momentAt(long timePs) {
        int place = (int) ((timePs * GOLDEN_RATIO) >>> (Long.SIZE - RECENT_BITS));
        Moment moment = recent[place];
        if (moment == null || moment.key != timePs || !moment.isQueued()) {
            moment = new Moment();
            moments.put(moment, timePs);
            recent[place] = moment;
        }
        return moment;
    }
}
