package org.ibtwin.health.internal.diagnosis;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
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
        for (Snapshot snapshot : snapshots) {
            Saved file = new Saved(snapshot, snapshot.time().orElseGet(() -> fileTime.apply(snapshot)));
            int place = ordered.size();
            for (int other = ordered.size() - 1; other >= 0; other--) {
                place = compare(file, ordered.get(other)) < 0 ? other : place;
            }
            ordered.add(place, file);
        }
        return ordered.stream().map(Saved::snapshot).toList();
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
