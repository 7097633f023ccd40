package org.ibtwin.manager.internal;

import java.time.Duration;
import org.ibtwin.wire.internal.MadClient;

/** When the next full sweep is due, and the next round of routine: a master's light sweep or a standby's poll. */
final class Timetable {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final long firstPausePs;
    private final long longestPausePs;
    private long pausePs;
    private long sweepPs = 0;
    private String reason = "the manager has started";
    private long routinePs = MadClient.NEVER;

    Timetable(ManagerOptions options) {
        firstPausePs = Session.picoseconds(options.timeout());
        longestPausePs =
                Session.picoseconds(options.sweepInterval().isZero() ? LONGEST_PAUSE : options.sweepInterval());
        pausePs = firstPausePs;
    }

    long sweepPs() {
        return sweepPs;
    }

    long routinePs() {
        return routinePs;
    }

    /** Asks for a sweep as soon as the work at hand is done. Many such requests make one sweep. */
    void sweepNow(String reason) {
        sweepAt(0, reason);
    }

    /** Asks for another try, after a pause that doubles until a sweep has {@link #succeeded}. */
    void sweepLater(long nowPs, String reason) {
        sweepAt(nowPs + pausePs, reason);
        pausePs = Math.min(2 * pausePs, longestPausePs);
    }

    void succeeded() {
        pausePs = firstPausePs;
    }

    /** Returns the reason for the sweep that is due, which then is due no longer. */
    String takeSweep() {
        sweepPs = MadClient.NEVER;
        return reason;
    }

    /** An interval of zero stands for never. */
    void routineAfter(long nowPs, Duration interval) {
        routinePs = interval.isZero() ? MadClient.NEVER : nowPs + Session.picoseconds(interval);
    }

    private void sweepAt(long timePs, String reason) {
        if (timePs < sweepPs) {
            sweepPs = timePs;
            this.reason = reason;
        }
    }
}
