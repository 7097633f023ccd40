package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.Severity.INFO;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.testkit.Fabrics;

/**
 * What tools saw of a tree with 8 leaves and 4 spines. Leaves have hosts on ports 1 to 4, and spine N on port 5 + N.
 * Sweeps of the counters are five minutes apart.
 */
final class Scene {
    static final Instant START = Instant.parse("2026-01-05T02:00:00Z");

    final Fabric fabric;
    final List<Snapshot> snapshots = new ArrayList<>();
    DiagnosisOptions options = DiagnosisOptions.defaults();
    Optional<ForwardingTables> tables = Optional.empty();

    private final Map<Port, Map<PortCounter, Long>> counts = new LinkedHashMap<>();
    private int sweeps;

    Scene() {
        this(Fabrics.fatTree2(8, "4xEDR"));
    }

    Scene(Fabric fabric) {
        this.fabric = fabric;
        dump(fabric);
    }

    Port port(String name) {
        return NodeLookup.of(fabric).port(name);
    }

    PortRef ref(String name) {
        return PortRef.of(port(name));
    }

    Scene dump(Fabric cabling) {
        snapshots.add(Snapshot.of("dump", "ibnetdiscover").fabric(cabling).build());
        return this;
    }

    Scene withTables() {
        tables = Optional.of(
                Router.route(fabric, RoutingOptions.defaults()).routes().tables());
        return this;
    }

    Scene count(String name, PortCounter counter, long more) {
        return count(port(name), counter, more);
    }

    Scene count(Port port, PortCounter counter, long more) {
        counts.computeIfAbsent(port, _ -> new EnumMap<>(PortCounter.class)).merge(counter, more, Long::sum);
        return this;
    }

    Scene clear(String name) {
        counts.remove(port(name));
        return this;
    }

    Scene sweep() {
        Snapshot.Builder sweep = Snapshot.of("sweep", "collect")
                .time(START.plus(Duration.ofMinutes(5L * sweeps++)))
                .zeroElsewhere(List.of(PortCounter.values()));
        counts.forEach((port, values) -> {
            Counters.Builder counters = Counters.builder();
            Stream.of(PortCounter.values()).forEach(counter -> counters.add(counter, values.getOrDefault(counter, 0L)));
            sweep.add(
                    PortReading.of(PortRef.of(port)).counters(counters.build()).build());
        });
        snapshots.add(sweep.build());
        return this;
    }

    Scene see(UnaryOperator<Snapshot.Builder> readings) {
        snapshots.add(readings.apply(Snapshot.of("file", "tool")).build());
        return this;
    }

    Diagnosis diagnosis() {
        return Diagnosis.of(Readings.of(snapshots, List.of()).evidence(tables, ZoneOffset.UTC), options);
    }

    /** Returns each error and warning as {@code severity code where}. */
    List<String> faults() {
        return diagnosis().causes().stream()
                .filter(cause -> cause.severity() != INFO)
                .map(cause -> cause.severity() + " " + cause.code() + " " + cause.where())
                .toList();
    }

    Finding first() {
        return diagnosis().findings().getFirst();
    }
}
