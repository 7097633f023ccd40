package org.ibtwin.health.internal.history;

import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.LINK_ERROR_RECOVERIES;
import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.XMIT_DISCARDS;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;

/**
 * Keeps out readings that would be stored as of one moment, though errors were counted between them. Files that were
 * copied together would give rates that are thousands of times too high, for as long as the history is kept.
 */
public final class TimeClashes {
    private static final Duration ONE_MOMENT = Duration.ofSeconds(2);
    private static final List<PortCounter> TELLING =
            List.of(SYMBOL_ERRORS, LINK_ERROR_RECOVERIES, LINK_DOWNED, RCV_ERRORS, XMIT_DISCARDS);

    private record Dated(Snapshot snapshot, Instant time, Map<PortRef, Counters> counters) {
        static Dated of(Snapshot snapshot, Instant time) {
            Map<PortRef, Counters> counters = new HashMap<>();
            snapshot.ports().forEach(reading -> counters.put(reading.port(), reading.counters()));
            return new Dated(snapshot, time, counters);
        }
    }

    private TimeClashes() {}

    /**
     * Takes snapshots whose times are guessed, or given for all at once.
     *
     * @throws InputException if two of them cannot both have the time that they would get
     */
    public static void refuse(List<Snapshot> snapshots, Function<Snapshot, Instant> time) {
        List<Dated> all = snapshots.stream()
                .map(snapshot -> Dated.of(snapshot, time.apply(snapshot)))
                .sorted(Comparator.comparing(Dated::time))
                .toList();
        for (int i = 0; i < all.size(); i++) {
            Dated first = all.get(i);
            Instant end = first.time.plus(ONE_MOMENT);
            all.subList(i + 1, all.size()).stream()
                    .takeWhile(second -> second.time.isBefore(end))
                    .filter(second -> second.snapshot.tool().equals(first.snapshot.tool()))
                    .filter(second -> contradicts(first, second) || contradicts(second, first))
                    .findFirst()
                    .ifPresent(second -> {
                        throw clash(first.snapshot, second.snapshot);
                    });
        }
    }

    /**
     * Takes snapshots in order of time.
     *
     * @throws InputException if one has no time and a later run in its file has, since the file's time would put it last
     */
    public static void refuseUndatedStart(List<Snapshot> snapshots) {
        Set<List<String>> undated = new HashSet<>();
        for (Snapshot snapshot : snapshots) {
            List<String> series = List.of(snapshot.source(), snapshot.tool());
            if (snapshot.time().isEmpty()) {
                undated.add(series);
            } else if (undated.contains(series)) {
                throw new InputException(snapshot.source() + ": its first run of " + snapshot.tool()
                        + " has no time, though a later one has; put the output of date before each run");
            }
        }
    }

    private static boolean contradicts(Dated one, Dated other) {
        return one.snapshot.ports().stream()
                .anyMatch(reading -> TELLING.stream().anyMatch(counter -> {
                    OptionalLong own = exact(reading.counters(), counter);
                    OptionalLong others = claim(other, one.snapshot, reading, counter);
                    return own.isPresent() && others.isPresent() && !own.equals(others);
                }));
    }

    /** A sweep of the switches alone says nothing of what a sweep of the adapters lists. */
    private static OptionalLong claim(Dated other, Snapshot one, PortReading reading, PortCounter counter) {
        Counters listed = other.counters.get(reading.port());
        if (listed != null) {
            return exact(listed, counter);
        }
        int swept = other.snapshot.sweptNodes();
        boolean isAlike = 4 * Math.abs(swept - one.sweptNodes()) <= swept;
        return isAlike && other.snapshot.zeroElsewhere().contains(counter) ? OptionalLong.of(0) : OptionalLong.empty();
    }

    private static OptionalLong exact(Counters counters, PortCounter counter) {
        return counters.isSaturated(counter) ? OptionalLong.empty() : counters.get(counter);
    }

    private static InputException clash(Snapshot first, Snapshot second) {
        String problem = first.source().equals(second.source())
                ? ": its runs of " + first.tool()
                        + " would all get one time; let 'date' print a line before each, and give no --time"
                : ": it would get the time of " + first.source()
                        + ", though their counters differ, as after a copy; import each alone, with its --time";
        return new InputException(second.source() + problem);
    }
}
