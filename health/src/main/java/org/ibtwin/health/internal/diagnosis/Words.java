package org.ibtwin.health.internal.diagnosis;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.health.internal.Places;

/** How evidence is put. */
final class Words {
    private static final int SHOWN = 4;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm xxx", Locale.ROOT);

    private Words() {}

    static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    static String tenths(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }

    static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    static String some(Collection<?> things) {
        return Listing.of(things, SHOWN);
    }

    static String time(Instant time, ZoneId zone) {
        return TIME.format(time.atZone(zone));
    }

    static String duration(double seconds) {
        if (seconds < 120) {
            return Math.round(seconds) + " s";
        }
        return seconds < 7200 ? Math.round(seconds / 60) + " min" : Math.round(seconds / 3600) + " h";
    }

    /** Names a port, or both ends of a cable, as {@code check} does. */
    static String place(List<Port> ends) {
        return ends.size() == 1 ? Places.port(ends.getFirst()) : Places.cable(ends.getFirst(), ends.getLast());
    }
}
