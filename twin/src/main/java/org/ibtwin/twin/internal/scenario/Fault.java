package org.ibtwin.twin.internal.scenario;

import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.workload.Rank;

/**
 * Something that happens to a fabric at a time, written as {@code KIND TARGET [VALUE] [over TIME] [at TIME] [for TIME]}.
 *
 * @param target as the user named it; {@link Targets} finds what that means
 * @param values the words that the kind takes after the target, such as a rate
 * @param overPs how long it takes to build up
 * @param forPs after how long it is undone, if ever
 */
public record Fault(FaultKind kind, String target, List<String> values, long overPs, long atPs, OptionalLong forPs) {
    private static final List<String> KEYWORDS = List.of("over", "at", "for");

    public Fault {
        values = List.copyOf(values);
        if (forPs.isPresent() && kind.lasting() == FaultKind.Lasting.FOR_GOOD) {
            throw new InputException(kind + " cannot be undone after a time; leave out 'for'");
        }
        if (overPs != 0 && kind.lasting() != FaultKind.Lasting.GRADUAL) {
            throw new InputException(kind + " cannot come gradually; leave out 'over'");
        }
        if (forPs.isPresent() && forPs.getAsLong() <= 0) {
            throw new InputException("a fault must last for some time; give more than 0 after 'for'");
        }
        if (atPs < 0 || atPs > Rank.MAX_TIME_PS - Math.max(overPs, forPs.orElse(0))) {
            throw new InputException("a fault must be over within " + formatPicoseconds(Rank.MAX_TIME_PS));
        }
    }

    /** Reads one such as {@code link-down leaf000:19 at 50us for 2s}. Without {@code at}, it is there from the start. */
    public static Fault parse(String text) {
        List<String> words = new ArrayList<>(List.of(text.strip().split("\\s+")));
        FaultKind kind = FaultKind.named(words.removeFirst());
        Map<String, Long> times = takeTimes(words);
        OptionalLong forPs = times.containsKey("for") ? OptionalLong.of(times.get("for")) : OptionalLong.empty();
        int targetWords = words.size() - kind.valueCount();
        if (targetWords < (kind.needsTarget() ? 1 : 0) || words.stream().anyMatch(Fault::isKeyword)) {
            throw new InputException("'" + text + "' is no fault; write " + kind.usage() + " [at TIME] [for TIME]");
        }
        String target = String.join(" ", words.subList(0, targetWords)).replaceFirst("^(['\"])(.*)\\1$", "$2");
        return new Fault(
                kind,
                target,
                words.subList(targetWords, words.size()),
                times.getOrDefault("over", 0L),
                times.getOrDefault("at", 0L),
                forPs);
    }

    public Fault at(long timePs) {
        return new Fault(kind, target, values, overPs, timePs, forPs);
    }

    /** Tells whether it is there by one time, and its own time is up at another. */
    boolean lasts(long fromPs, long toPs) {
        return atPs <= fromPs && forPs.isPresent() && atPs + forPs.getAsLong() == toPs;
    }

    /** Returns what happens, without when. */
    public String what() {
        String over = overPs == 0 ? "" : "over " + formatPicoseconds(overPs);
        return Stream.of(kind.name(), target, String.join(" ", values), over)
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining(" "));
    }

    @Override
    public String toString() {
        return what() + " at " + formatPicoseconds(atPs)
                + (forPs.isPresent() ? " for " + formatPicoseconds(forPs.getAsLong()) : "");
    }

    /** Takes the clauses off the end, in whatever order they come. */
    private static Map<String, Long> takeTimes(List<String> words) {
        Map<String, Long> times = new HashMap<>();
        for (int round = 0; round < KEYWORDS.size(); round++) {
            for (String keyword : KEYWORDS) {
                if (!times.containsKey(keyword)) {
                    takeTime(keyword, words).ifPresent(timePs -> times.put(keyword, timePs));
                }
            }
        }
        return times;
    }

    /** Takes {@code at 50us} or {@code at 50 us} off the end. */
    private static OptionalLong takeTime(String keyword, List<String> words) {
        for (int start = words.size() - 2; start >= Math.max(0, words.size() - 3); start--) {
            if (words.get(start).equalsIgnoreCase(keyword)) {
                List<String> clause = words.subList(start, words.size());
                long timePs = Quantities.parsePicoseconds(String.join(" ", clause.subList(1, clause.size())));
                clause.clear();
                return OptionalLong.of(timePs);
            }
        }
        return OptionalLong.empty();
    }

    private static boolean isKeyword(String word) {
        return KEYWORDS.contains(word.toLowerCase(Locale.ROOT));
    }
}
