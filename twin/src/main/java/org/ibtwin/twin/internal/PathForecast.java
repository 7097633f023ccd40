package org.ibtwin.twin.internal;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.formats.internal.Benchmark;
import org.ibtwin.health.internal.diagnosis.DiagnosisOptions;
import org.ibtwin.health.internal.diagnosis.Evidence;
import org.ibtwin.health.internal.diagnosis.Forecast;
import org.ibtwin.routing.trace.Hop;
import org.ibtwin.routing.trace.ShortestPaths;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.internal.latency.LatencyBudget;

/** What the twin expects a two-host benchmark to measure, on a shortest path of an idle fabric. */
public final class PathForecast implements Forecast {
    /** Below this size, bandwidth tells of the hosts' message rate and not of the path. */
    private static final long LEAST_BANDWIDTH_BYTES = 64 << 10;

    /** A bandwidth test keeps the path full, as one long message does. */
    private static final long STREAM_BYTES = 16 << 20;

    private final Fabric fabric;
    private final SimulationSettings settings;

    private PathForecast(Fabric fabric, SimulationSettings settings) {
        this.fabric = fabric;
        this.settings = settings;
    }

    /** Returns the usual options, with a forecast if the cabling is known. */
    public static DiagnosisOptions optionsFor(Evidence evidence, SimulationSettings settings) {
        return evidence.fabric()
                .map(fabric -> DiagnosisOptions.defaults().withForecast(new PathForecast(fabric, settings)))
                .orElse(DiagnosisOptions.defaults());
    }

    @Override
    public OptionalDouble of(PathReading reading, Port from, Port to) {
        Optional<Benchmark> test = Benchmark.find(reading.test());
        if (test.isEmpty() || from.node().equals(to.node()) || !isHostPort(from) || !isHostPort(to)) {
            return OptionalDouble.empty();
        }
        return ShortestPaths.between(from, to).list(1).stream()
                .map(exits -> exits.stream().map(out -> new Hop(out, 0)).toList())
                .filter(_ -> test.get().isLatency() || reading.bytes() >= LEAST_BANDWIDTH_BYTES)
                .mapToDouble(path -> expected(test.get(), path, Math.min(reading.bytes(), STREAM_BYTES)))
                .findFirst();
    }

    private boolean isHostPort(Port port) {
        return Evidence.has(fabric, port.node())
                && port.isLinked()
                && port.node().kind() == NodeKind.ADAPTER;
    }

    private double expected(Benchmark test, List<Hop> path, long bytes) {
        if (!test.isLatency()) {
            return 8e3 * STREAM_BYTES / timePs(path, STREAM_BYTES);
        }
        long requestPs = test == Benchmark.IB_READ_LAT ? timePs(path, 0) : 0;
        return (requestPs + timePs(path, bytes)) / 1e6;
    }

    private long timePs(List<Hop> path, long bytes) {
        return new LatencyBudget(fabric, path, bytes, settings).totalPs();
    }
}
