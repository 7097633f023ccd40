package org.ibtwin.twin.internal.emulation;

import java.util.function.LongSupplier;

/**
 * Ties simulated time to the wall clock. Time that a busy simulation has lost is not made up afterwards, since the
 * timers of a manager would then all fire at once.
 */
final class Pace {
    private static final long PS_PER_NS = 1000;
    private static final long PS_PER_MS = 1_000_000_000;

    private final LongSupplier wallNanos;
    private long anchorNanos;
    private long anchorPs;

    Pace(LongSupplier wallNanos) {
        this.wallNanos = wallNanos;
        this.anchorNanos = wallNanos.getAsLong();
    }

    /** Returns the simulated time that it ought to be. */
    long duePs() {
        return anchorPs + (wallNanos.getAsLong() - anchorNanos) * PS_PER_NS;
    }

    /** Goes on from this simulated time, whether that is ahead or behind. */
    void resumeAt(long nowPs) {
        anchorNanos = wallNanos.getAsLong();
        anchorPs = nowPs;
    }

    /** Returns how long to sleep for an event at this time. */
    int millisUntil(long eventPs) {
        return Math.clamp(Math.ceilDiv(eventPs - duePs(), PS_PER_MS), 0, Integer.MAX_VALUE);
    }
}
