package org.ibtwin.bench.trial;

import static org.ibtwin.fabric.Severity.INFO;

import java.util.Locale;
import org.ibtwin.fabric.Port;
import org.ibtwin.health.internal.diagnosis.Cause;

/**
 * A hidden fault.
 *
 * @param place an end of the link, or port 0 of the switch
 */
record Culprit(Kind kind, Port place) {
    enum Kind {
        BAD_CABLE,
        WORSENING_CABLE,
        FLAPPING_LINK,
        DEGRADED_LINK,
        CUT_CABLE,
        DEAD_SWITCH,
        BAD_SWITCH,
        SLOW_HOST;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** A cause must be a warning or an error, and name this very link or switch and nothing more. */
    boolean isNamedBy(Cause cause) {
        if (cause.severity() == INFO || cause.ports().isEmpty()) {
            return false;
        }
        if (place.number() == 0) {
            return isSame(cause.ports().getFirst(), place);
        }
        return cause.ports().size() <= 2
                && cause.ports().stream().anyMatch(port -> isSame(port, place) || isSame(port, place.peer()));
    }

    private static boolean isSame(Port a, Port b) {
        return a.node().guid() == b.node().guid() && a.number() == b.number();
    }
}
