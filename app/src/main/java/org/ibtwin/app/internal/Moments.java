package org.ibtwin.app.internal;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;

/** Times as an administrator types and reads them, in the zone of a clock. */
public record Moments(Clock clock) {
    private static final Pattern SPAN = Pattern.compile("[\\d.]+ ?\\p{Alpha}+");
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d\\d?:\\d\\d(:\\d\\d)?");
    private static final Pattern ZONED = Pattern.compile(".*T.*(Z|[+-]\\d\\d(:\\d\\d)?)");
    private static final DateTimeFormatter SHOWN = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final Duration LONGEST_SPAN = Duration.ofDays(36_525);
    private static final double MILLIS_PER_HOUR = 3_600_000;

    public static Moments local() {
        return new Moments(Clock.system(ZoneId.systemDefault()));
    }

    /** Reads a length of time such as {@code 5min}. A bare number is seconds. */
    public static Duration duration(String text) {
        double hours = Quantities.parseHours(text.strip().matches("[\\d.]+") ? text + "s" : text);
        if (hours > (double) LONGEST_SPAN.toHours()) {
            throw new InputException("'" + text + "' is too long a time; give up to 100y");
        }
        return Duration.ofMillis(Math.round(hours * MILLIS_PER_HOUR));
    }

    /** Reads a time, where {@code 2h} is that long ago and {@code 02:10} the last that there was. */
    public Instant past(String text) {
        return parse(text.strip(), -1);
    }

    /** Reads a time, where {@code 2h} is that long from now and {@code 02:10} the next that comes. */
    public Instant future(String text) {
        return parse(text.strip(), 1);
    }

    public String format(Instant time) {
        return SHOWN.format(time.atZone(clock.getZone()));
    }

    private Instant parse(String text, int direction) {
        try {
            if (text.equals("now")) {
                return clock.instant();
            }
            if (SPAN.matcher(text).matches()) {
                return clock.instant().plus(duration(text).multipliedBy(direction));
            }
            if (text.startsWith("+") || text.startsWith("-")) {
                throw new DateTimeException("a year has four digits");
            }
            return TIME_OF_DAY.matcher(text).matches() ? nearest(text, direction) : dated(text.replace(' ', 'T'));
        } catch (DateTimeException e) {
            throw new InputException(
                    "'" + text + "' is no time; write one such as '2026-03-01 02:10', 2026-03-01, 02:10, 2h or now", e);
        }
    }

    private Instant nearest(String timeOfDay, int direction) {
        ZonedDateTime now = ZonedDateTime.now(clock);
        ZonedDateTime today = now.with(LocalTime.parse(timeOfDay.indexOf(':') == 1 ? "0" + timeOfDay : timeOfDay));
        boolean isOnWrongSide = direction < 0 ? today.isAfter(now) : today.isBefore(now);
        return (isOnWrongSide ? today.plusDays(direction) : today).toInstant();
    }

    private Instant dated(String text) {
        if (ZONED.matcher(text).matches()) {
            return OffsetDateTime.parse(text).toInstant();
        }
        LocalDateTime local = text.contains("T")
                ? LocalDateTime.parse(text)
                : LocalDate.parse(text).atStartOfDay();
        return local.atZone(clock.getZone()).toInstant();
    }
}
