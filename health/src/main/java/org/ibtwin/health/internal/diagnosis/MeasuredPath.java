package org.ibtwin.health.internal.diagnosis;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.Snapshot;

/**
 * A measurement between hosts, with its places found.
 *
 * @param ends for each end that was found its port, or all ports of its host
 * @param machines for each end the name of its host, or else what the file calls it, such as an address
 * @param baseline the same measurement when the fabric was held to be well
 */
record MeasuredPath(PathReading reading, List<List<Port>> ends, List<String> machines, Optional<PathReading> baseline) {
    /** Like measurements differ by some percent from run to run. */
    private static final double SLOWER_THAN_BASELINE = 1.25;

    /** The twin knows neither the hosts nor the cables, and latency depends on both more than bandwidth does. */
    private static final double LATER_THAN_FORECAST = 2.5;

    private static final double SLOWER_THAN_FORECAST = 1.5;

    /** Returns the latest result of each test on each path. The earliest is its baseline, unless it is the only one. */
    static List<MeasuredPath> latestOf(List<Snapshot> snapshots, List<Snapshot> baseline, Atlas atlas) {
        Map<Object, PathReading> earliest = new HashMap<>();
        baseline.stream()
                .flatMap(MeasuredPath::telling)
                .forEach(reading -> earliest.putIfAbsent(key(reading, atlas), reading));
        Map<Object, MeasuredPath> latest = new LinkedHashMap<>();
        snapshots.stream().flatMap(MeasuredPath::telling).forEach(reading -> {
            Object key = key(reading, atlas);
            Optional<PathReading> before =
                    Optional.ofNullable(earliest.putIfAbsent(key, reading)).filter(earlier -> !earlier.equals(reading));
            latest.put(key, new MeasuredPath(reading, ends(reading, atlas), machines(reading, atlas), before));
        });
        return List.copyOf(latest.values());
    }

    /** Of a run over many sizes, the smallest shows the latency and the largest the bandwidth. */
    private static Stream<PathReading> telling(Snapshot snapshot) {
        Map<Object, PathReading> chosen = new LinkedHashMap<>();
        for (PathReading reading : snapshot.paths()) {
            chosen.merge(
                    List.of(reading.ends(), reading.test(), reading.hasFailed()),
                    reading,
                    (a, b) -> a.gbps().isPresent() == b.bytes() > a.bytes() ? b : a);
        }
        return chosen.values().stream();
    }

    private static Object key(PathReading reading, Atlas atlas) {
        List<List<Port>> found = ends(reading, atlas);
        Object place = found.size() == reading.ends().size() ? found : reading.ends();
        return List.of(place, reading.test(), reading.bytes(), reading.hasFailed());
    }

    private static List<List<Port>> ends(PathReading reading, Atlas atlas) {
        return reading.ends().stream()
                .map(atlas::endOfPath)
                .filter(ports -> !ports.isEmpty())
                .toList();
    }

    private static List<String> machines(PathReading reading, Atlas atlas) {
        return reading.ends().stream()
                .map(end -> atlas.endOfPath(end).stream()
                        .findFirst()
                        .map(port -> atlas.machineName(port.node()))
                        .orElse(
                                end.node().host().isEmpty()
                                        ? end.node().toString()
                                        : end.node().host()))
                .distinct()
                .toList();
    }

    /** Tells whether all its ends were found in the cabling. */
    boolean isPlaced() {
        return ends.size() == reading.ends().size();
    }

    List<Port> ports() {
        return ends.stream().flatMap(List::stream).toList();
    }

    /**
     * Says what is wrong with it, if anything is.
     *
     * @param usualGbps what the same test measured between most other hosts
     */
    Optional<String> complaint(Forecast forecast, OptionalDouble usualGbps) {
        if (reading.hasFailed()) {
            return Optional.of(this + " failed: " + reading.failure());
        }
        if (baseline.isPresent()) {
            return against(value(baseline.get()), SLOWER_THAN_BASELINE, "the baseline has");
        }
        OptionalDouble expected = isPlaced() && ends.size() == 2 && ports().size() == 2
                ? forecast.of(reading, ports().getFirst(), ports().getLast())
                : OptionalDouble.empty();
        return expected.isPresent()
                ? against(expected, isLatency() ? LATER_THAN_FORECAST : SLOWER_THAN_FORECAST, "the twin predicts")
                : against(
                        isLatency() ? OptionalDouble.empty() : usualGbps, SLOWER_THAN_BASELINE, "most like tests have");
    }

    private Optional<String> against(OptionalDouble expected, double mostSlowdown, String source) {
        if (expected.isEmpty() || value(reading).isEmpty()) {
            return Optional.empty();
        }
        double measured = value(reading).getAsDouble();
        double slowdown = isLatency() ? measured / expected.getAsDouble() : expected.getAsDouble() / measured;
        return slowdown > mostSlowdown
                ? Optional.of(this + " measured " + format(measured) + ", where " + source + " "
                        + format(expected.getAsDouble()))
                : Optional.empty();
    }

    private boolean isLatency() {
        return reading.gbps().isEmpty();
    }

    private OptionalDouble value(PathReading of) {
        return isLatency() ? of.latencyUs() : of.gbps();
    }

    private String format(double value) {
        return isLatency() ? Quantities.formatPicoseconds(Math.round(value * 1e6)) : Quantities.formatGbps(value);
    }

    String hosts() {
        List<String> names = isPlaced()
                ? ends.stream().map(end -> end.getFirst().node().name()).toList()
                : reading.ends().stream().map(end -> end.node().toString()).toList();
        return names.isEmpty() ? "unnamed hosts" : names.size() == 2 ? String.join(" and ", names) : Words.some(names);
    }

    @Override
    public String toString() {
        return reading.test() + (reading.ends().size() == 1 ? " at " : " between ") + hosts();
    }
}
