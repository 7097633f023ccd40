package org.ibtwin.formats.internal.observed;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the time in what {@code date} prints, and in the headings of dumps. */
final class Times {
    private static final String CLOCK = "(?<clock>\\d\\d?:\\d\\d(?::\\d\\d)?)(?:[.,]\\d+)?(?: (?<half>[AP]M))?";
    private static final String ZONE = "(?: ?(?<zone>Z|[A-Z]{3,5}))?(?: ?(?<offset>[-+]\\d\\d(?::?\\d\\d)?))?";
    private static final String MONTH = "(?<month>[A-Z][a-z]{2})";
    private static final List<Pattern> FORMS = Stream.of(
                    "(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d)[T _]" + CLOCK + ZONE,
                    "[A-Z][a-z]{2} " + MONTH + " (?<day>\\d\\d?) " + CLOCK + ZONE + " (?<year>\\d{4})",
                    "[A-Z][a-z]{2},? (?<day>\\d\\d?) " + MONTH + " (?<year>\\d{4}) " + CLOCK + ZONE,
                    "[A-Z][a-z]{2} (?<day>\\d\\d?) " + MONTH + " " + CLOCK + ZONE + " (?<year>\\d{4})")
            .map(Pattern::compile)
            .toList();

    /** A heading's words, or the marks that scripts put around a date. */
    private static final Pattern FRAME = Pattern.compile(
            "^[#=*\\[ -]*+(?:Running timestamp ?: ?|Topology file: generated on |(?:[Dd]ate|[Tt]ime): )?|[=*\\] -]+$");

    private static final Pattern EPOCH_SECONDS = Pattern.compile("[12]\\d{9}");
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final int LONGEST_LINE = 100;

    /** @param isLocal whether the text names no zone, so that this machine's was taken */
    record Time(Instant instant, boolean isLocal) {}

    private Times() {}

    /** Reads a line that is only a time. */
    static Optional<Time> of(String line) {
        if (line.length() > LONGEST_LINE) {
            return Optional.empty();
        }
        String text = FRAME.matcher(line.replaceAll("\\s+", " ")).replaceAll("");
        if (EPOCH_SECONDS.matcher(text).matches()) {
            return Optional.of(new Time(Instant.ofEpochSecond(Long.parseLong(text)), false));
        }
        try {
            return FORMS.stream()
                    .map(form -> form.matcher(text))
                    .filter(Matcher::matches)
                    .findFirst()
                    .map(Times::time);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static Time time(Matcher parts) {
        String month = parts.group("month");
        String[] clock = (parts.group("clock") + ":0").split(":", -1);
        int hour = Integer.parseInt(clock[0]);
        String half = parts.group("half");
        LocalDateTime local = LocalDateTime.of(
                Integer.parseInt(parts.group("year")),
                month.length() == 2 ? Integer.parseInt(month) : Math.floorDiv(MONTHS.indexOf(month), 3) + 1,
                Integer.parseInt(parts.group("day")),
                half == null ? hour : hour % 12 + (half.equals("PM") ? 12 : 0),
                Integer.parseInt(clock[1]),
                Integer.parseInt(clock[2]));
        if (parts.group("offset") != null) {
            return new Time(local.toInstant(ZoneOffset.of(parts.group("offset"))), false);
        }
        String zone = parts.group("zone");
        return new Time(
                local.atZone(zone == null ? ZoneId.systemDefault() : zoneNamed(zone))
                        .toInstant(),
                zone == null);
    }

    /** An abbreviation such as CST fits several zones, of which this machine's is the likeliest. */
    private static ZoneId zoneNamed(String name) {
        if (Set.of("Z", "UTC", "GMT").contains(name)) {
            return ZoneOffset.UTC;
        }
        return ZoneId.from(new DateTimeFormatterBuilder()
                .appendZoneText(TextStyle.SHORT, Set.of(ZoneId.systemDefault()))
                .toFormatter(Locale.US)
                .parse(name));
    }
}
