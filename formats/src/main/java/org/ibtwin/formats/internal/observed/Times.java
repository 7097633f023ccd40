package org.ibtwin.formats.internal.observed;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    /** @param doubt what was assumed about the zone, or "" if the text settles it */
    record Time(Instant instant, String doubt) {}

    private Times() {}

    /** Reads a line that is only a time. */
    static Optional<Time> of(String line) {
        return of(line, ZoneId.systemDefault());
    }

    static Optional<Time> of(String line, ZoneId home) {
        if (line.length() > LONGEST_LINE) {
            return Optional.empty();
        }
        String text = FRAME.matcher(line.replaceAll("\\s+", " ")).replaceAll("");
        if (EPOCH_SECONDS.matcher(text).matches()) {
            return Optional.of(new Time(Instant.ofEpochSecond(Long.parseLong(text)), ""));
        }
        try {
            return FORMS.stream()
                    .map(form -> form.matcher(text))
                    .filter(Matcher::matches)
                    .findFirst()
                    .map(parts -> time(parts, home));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static Time time(Matcher parts, ZoneId home) {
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
        String offset = parts.group("offset");
        return offset == null
                ? inZone(local, parts.group("zone"), home)
                : new Time(local.toInstant(ZoneOffset.of(offset)), "");
    }

    /** A name such as CST fits several zones, of which that at home is the likeliest. */
    private static Time inZone(LocalDateTime local, @Nullable String name, ZoneId home) {
        List<ZoneOffset> offsets = name == null ? List.of() : ZoneNames.offsetsOf(name);
        if (offsets.isEmpty()) {
            String lack = name == null ? "no zone" : "the unknown zone " + name;
            return new Time(
                    local.atZone(home).toInstant(), "the time has " + lack + ", and is taken as that of this machine");
        }
        Optional<ZoneOffset> atHome = offsets.stream()
                .filter(offset -> home.getRules().isValidOffset(local, offset))
                .findFirst();
        ZoneOffset taken = atHome.orElse(offsets.getFirst());
        boolean isClear = atHome.isPresent() || offsets.size() == 1;
        return new Time(
                local.toInstant(taken),
                isClear
                        ? ""
                        : name + " names several zones, and is taken as " + taken + "; 'date -Is' leaves no doubt");
    }
}
