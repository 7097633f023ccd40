package org.ibtwin.twin.internal.emulation;

import java.time.Duration;
import java.util.function.LongSupplier;
import org.ibtwin.fabric.InputException;

/**
 * Ties simulated time to the wall clock. Time that a busy simulation has lost is not made up afterwards, since the
 * timers of a manager would then all fire at once.
 */
final class Pace {
    private static final long PS_PER_NS = 1000;
    private static final long PS_PER_MS = 1_000_000_000;
    private static final int LONGEST_SLEEP_MS = 3_600_000;

    /** Picoseconds overflow a long after 106 days. */
    private static final long LONGEST_RUN_PS = Duration.ofDays(100).toMillis() * PS_PER_MS;

    private final LongSupplier wallNanos;
    private long anchorNanos;
    private long anchorPs;

    Pace(LongSupplier wallNanos) {
        this.wallNanos = wallNanos;
        this.anchorNanos = wallNanos.getAsLong();
    }

    /** Returns the simulated time that it ought to be. */
    long duePs() {
        long elapsedNanos = wallNanos.getAsLong() - anchorNanos;
        if (elapsedNanos > (LONGEST_RUN_PS - anchorPs) / PS_PER_NS) {
            throw new InputException("the twin's clock has run out after 100 days; start it again");
        }
        return anchorPs + elapsedNanos * PS_PER_NS;
    }

    /** Goes on from this simulated time, whether that is ahead or behind. */
    void resumeAt(long nowPs) {
        anchorNanos = wallNanos.getAsLong();
        anchorPs = nowPs;
    }

    /** Returns how long to sleep for an event at this time. */
    int millisUntil(long eventPs) {
        return Math.clamp(Math.ceilDiv(eventPs - duePs(), PS_PER_MS), 0, LONGEST_SLEEP_MS);
    }
}
