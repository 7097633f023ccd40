package org.ibtwin.health.internal.diagnosis;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;

/** Puts snapshots from files in order of time, though most tools print none. */
public final class Chronology {
    /** Files that were copied together differ by less, in no useful order. */
    private static final Duration TELLING_GAP = Duration.ofSeconds(10);

    private record Saved(Snapshot snapshot, Instant time) {}

    private Chronology() {}

    /** Goes by the times in the files, else by the files' own, and else by counters rising and links getting lost. */
    public static List<Snapshot> order(List<Snapshot> snapshots, Function<Snapshot, Instant> fileTime) {
        List<Saved> ordered = new ArrayList<>();
        for (int index = 0; index < snapshots.size(); index++) {
            Snapshot snapshot = snapshots.get(index);
            Saved file = new Saved(snapshot, statedTime(snapshots, index).orElseGet(() -> fileTime.apply(snapshot)));
            int place = ordered.size();
            for (int other = ordered.size() - 1; other >= 0; other--) {
                place = compare(file, ordered.get(other)) < 0 ? other : place;
            }
            ordered.add(place, file);
        }
        return ordered.stream().map(Saved::snapshot).toList();
    }

    /**
     * Keeps what tells of a period: of each tool from its last reading before the start to its first after the end, and
     * all that has no time. Earlier dumps stay, as the baseline.
     *
     * @throws InputException if no readings have a time in or around the period
     */
    public static List<Snapshot> during(List<Snapshot> snapshots, Instant since, Instant until) {
        Map<String, NavigableSet<Instant>> times = new HashMap<>();
        snapshots.forEach(each -> each.time().ifPresent(times.computeIfAbsent(each.tool(), _ -> new TreeSet<>())::add));
        List<Instant> read = snapshots.stream()
                .filter(Snapshot::hasReadings)
                .flatMap(each -> each.time().stream())
                .toList();
        if (read.stream().allMatch(since::isAfter) || read.stream().allMatch(until::isBefore)) {
            throw new InputException(
                    "the files have no readings of that time; put the output of date before each, or leave the files out to choose from the history");
        }
        return snapshots.stream()
                .filter(each -> each.time()
                        .map(time -> {
                            NavigableSet<Instant> ofTool = Objects.requireNonNull(times.get(each.tool()));
                            boolean isSuperseded = each.hasReadings()
                                    && time.isBefore(Objects.requireNonNullElse(ofTool.floor(since), Instant.MIN));
                            return !isSuperseded
                                    && !time.isAfter(Objects.requireNonNullElse(ofTool.ceiling(until), Instant.MAX));
                        })
                        .orElse(true))
                .toList();
    }

    /** A round that has no time came before the next of its file, however late that file was last written. */
    private static Optional<Instant> statedTime(List<Snapshot> snapshots, int index) {
        Snapshot round = snapshots.get(index);
        return snapshots.subList(index, snapshots.size()).stream()
                .filter(next ->
                        next.source().equals(round.source()) && next.tool().equals(round.tool()))
                .flatMap(next -> next.time().stream())
                .findFirst();
    }

    private static long compare(Saved a, Saved b) {
        Duration gap = Duration.between(b.time(), a.time());
        boolean areDated = a.snapshot.time().isPresent() && b.snapshot.time().isPresent();
        if (gap.abs().compareTo(TELLING_GAP) >= 0 || (areDated && !gap.isZero())) {
            return gap.compareTo(Duration.ZERO);
        }
        if (a.snapshot.source().equals(b.snapshot.source())) {
            return 0;
        }
        long byCounters = a.snapshot.tool().equals(b.snapshot.tool())
                ? higherCounters(a.snapshot, b.snapshot) - higherCounters(b.snapshot, a.snapshot)
                : 0;
        if (byCounters != 0
                || a.snapshot.fabric().isEmpty()
                || b.snapshot.fabric().isEmpty()) {
            return byCounters;
        }
        return Double.compare(
                gbps(b.snapshot.fabric().get()), gbps(a.snapshot.fabric().get()));
    }

    /** A restart lowers many counters of one port, so each port has one vote. */
    private static long higherCounters(Snapshot these, Snapshot those) {
        Map<PortRef, Counters> others = new HashMap<>();
        those.ports().forEach(reading -> others.put(reading.port(), reading.counters()));
        return these.ports().stream()
                .filter(reading -> Stream.of(PortCounter.values())
                        .anyMatch(counter -> reading.counters().get(counter).orElse(0)
                                > others.getOrDefault(reading.port(), Counters.NONE)
                                        .get(counter)
                                        .orElse(0)))
                .count();
    }

    private static double gbps(Fabric fabric) {
        return fabric.links().stream()
                .mapToDouble(link -> link.rate().dataGbps())
                .sum();
    }
}
