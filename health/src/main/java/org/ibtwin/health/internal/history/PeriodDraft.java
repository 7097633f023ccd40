package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Signal;
import org.ibtwin.health.internal.history.Meter.Sample;

/** Gathers the readings of a {@link Period}, in any order. */
final class PeriodDraft {
    private final Fabric fabric;
    private final Places places;
    private final Map<PortRef, Optional<Port>> found = new HashMap<>();
    private final Map<String, Tool> tools = new TreeMap<>();
    private final Map<Port, NavigableMap<Instant, Signal>> signals = new HashMap<>();

    /** Two readings of a port, and all snapshots between them listed it too. */
    private record Stretch(Sample first, Sample last) {}

    private static final class Tool {
        final NavigableSet<Instant> times = new TreeSet<>();
        final Map<Port, List<Stretch>> stretches = new HashMap<>();

        /** What its sweeps say of the ports that they do not list. */
        final NavigableMap<Instant, Counters> zeros = new TreeMap<>();

        List<Interval> intervals(Port port) {
            List<Stretch> listed = new ArrayList<>(stretches.getOrDefault(port, List.of()));
            listed.sort(Comparator.comparing(stretch -> stretch.first.time()));
            List<Sample> samples = new ArrayList<>();
            Instant end = Instant.MIN;
            for (Stretch stretch : listed) {
                addZeros(port, end, stretch.first.time(), samples);
                samples.add(stretch.first);
                samples.add(stretch.last);
                end = stretch.last.time().isAfter(end) ? stretch.last.time() : end;
            }
            addZeros(port, end, Instant.MAX, samples);
            return Meter.intervals(samples);
        }

        private void addZeros(Port port, Instant after, Instant before, List<Sample> samples) {
            if (port.isLinked() && !zeros.isEmpty() && after.isBefore(before)) {
                Stream.of(zeros.higherEntry(after), zeros.lowerEntry(before))
                        .filter(zero -> zero != null
                                && zero.getKey().isAfter(after)
                                && zero.getKey().isBefore(before))
                        .forEach(zero -> samples.add(new Sample(zero.getKey(), zero.getValue())));
            }
        }
    }

    PeriodDraft(Fabric fabric) {
        this.fabric = fabric;
        this.places = new Places(fabric);
    }

    Optional<Port> find(PortRef ref) {
        return found.computeIfAbsent(ref, places::find);
    }

    void addSnapshot(String tool, Instant time, Set<PortCounter> zeroElsewhere) {
        tool(tool).times.add(time);
        if (!zeroElsewhere.isEmpty()) {
            Counters.Builder zero = Counters.builder();
            zeroElsewhere.forEach(counter -> zero.add(counter, 0));
            tool(tool).zeros.put(time, zero.build());
        }
    }

    void addStretch(String tool, PortRef ref, Sample first, Sample last) {
        find(ref)
                .ifPresent(port -> tool(tool)
                        .stretches
                        .computeIfAbsent(port, _ -> new ArrayList<>())
                        .add(new Stretch(first, last)));
    }

    void addSignal(PortRef ref, Instant time, Signal signal) {
        if (!signal.equals(Signal.UNKNOWN)) {
            find(ref)
                    .ifPresent(port ->
                            signals.computeIfAbsent(port, _ -> new TreeMap<>()).merge(time, signal, Signal::orElse));
        }
    }

    /** Leaves out the intervals that lie wholly outside two times, as those to a rare kind of snapshot can. */
    Period build(Instant since, Instant until, Predicate<Port> isWanted) {
        List<Tool> busiestFirst = tools.values().stream()
                .sorted(Comparator.comparingInt(tool -> -tool.times.size()))
                .toList();
        Map<Port, List<Interval>> intervals = new HashMap<>();
        for (Port port : fabric.ports().stream().filter(isWanted).toList()) {
            busiestFirst.stream()
                    .map(tool -> tool.intervals(port).stream()
                            .filter(step ->
                                    step.until().isAfter(since) && step.since().isBefore(until))
                            .toList())
                    .filter(some -> !some.isEmpty())
                    .findFirst()
                    .ifPresent(some -> intervals.put(port, some));
        }
        List<Instant> times = busiestFirst.stream()
                .flatMap(tool -> tool.times.stream())
                .distinct()
                .sorted()
                .toList();
        return new Period(fabric, times, intervals, signals);
    }

    private Tool tool(String name) {
        return tools.computeIfAbsent(name, _ -> new Tool());
    }
}
