package org.ibtwin.app;

import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.app.internal.metrics.Metrics;
import org.ibtwin.app.internal.page.Lazy;
import org.ibtwin.app.internal.page.LinkLoads;
import org.ibtwin.app.internal.page.LinkMeasure;
import org.ibtwin.app.internal.page.LinkValues;
import org.ibtwin.app.internal.page.Measurements;
import org.ibtwin.app.internal.page.NodeAnswer;
import org.ibtwin.app.internal.page.Overview;
import org.ibtwin.app.internal.page.Witness;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.health.internal.diagnosis.Diagnosis;
import org.ibtwin.health.internal.diagnosis.Evidence;
import org.ibtwin.health.internal.diagnosis.Readings;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.Journey;
import org.ibtwin.twin.internal.PathForecast;

/**
 * What {@code serve} and {@code report} show. What takes time is worked out when it is first asked for, so that the map
 * need not wait for it.
 */
final class Exhibit implements AutoCloseable {
    /** The fabric ready for traffic, and what was assumed to make it so. */
    record Routed(RoutedFabric fabric, SimulationSettings settings, List<Notice> notices) {}

    private record Diagnosed(Diagnosis diagnosis, List<Notice> notices) {}

    private final Source source;
    private final CheckOptions checks;
    private final List<Notice> notices;
    private final Lazy<Routed> routed;
    private final Lazy<FindingsAnswer> findings;
    private final Lazy<Diagnosed> diagnosed;
    private final Lazy<Metrics> metrics;
    private final Lazy<Map<Port, Counters>> counters;
    private final Lazy<LinkLoads> loads;
    private final Map<LinkMeasure, Supplier<LinkValues>> linkValues = new EnumMap<>(LinkMeasure.class);

    /** @param notices those of reading the files */
    Exhibit(Source source, CheckOptions checks, Supplier<Routed> router, List<Notice> notices) {
        this.source = source;
        this.checks = checks;
        this.notices = notices;
        Measurements measured = source.measurements();
        routed = new Lazy<>(router);
        findings = new Lazy<>(this::find, measured::version);
        diagnosed = new Lazy<>(this::diagnose, measured::version);
        metrics = new Lazy<>(this::measure, measured::version);
        counters = new Lazy<>(() -> measured.counters(fabric()), measured::version);
        loads = new Lazy<>(() -> new LinkLoads(measured.period(fabric())), measured::version);
        offerMeasures();
    }

    Source source() {
        return source;
    }

    Fabric fabric() {
        return source.file().fabric();
    }

    Overview overview() {
        return new Overview(
                source.title(),
                source.kind(),
                fabric(),
                List.copyOf(linkValues.keySet()),
                source.history().isPresent(),
                notices);
    }

    Optional<LinkValues> linkValues(LinkMeasure measure) {
        return Optional.ofNullable(linkValues.get(measure)).map(Supplier::get);
    }

    FindingsAnswer findings() {
        return findings.get();
    }

    Metrics metrics() {
        return metrics.get();
    }

    /** Does now what would be done when it is first needed. */
    void route() {
        routed.get();
    }

    void writeNode(Json json, Node node) {
        new NodeAnswer(fabric(), () -> routed.get().fabric, checks.partitions(), counters.get()).writeJson(json, node);
    }

    void writePath(Json json, String from, String to, long bytes) {
        Routed ready = routed.get();
        Fabric addressed = ready.fabric.fabric();
        Journey open = Journey.between(ready.fabric.routes(), from, to);
        Journey journey = checks.partitions()
                .map(tables -> open.under(appliedTo(addressed, tables)))
                .orElse(open);
        new TraceReport(journey, journey.budget(bytes, ready.settings), ready.fabric.engine(), false)
                .writeRecord(
                        json,
                        Stream.of(notices, ready.notices, ready.settings.warnings(addressed))
                                .flatMap(List::stream)
                                .distinct()
                                .toList());
        Witness.writeAll(
                json,
                journey.there().stream()
                        .map(trace -> Witness.of(fabric(), trace))
                        .toList());
    }

    @Override
    public void close() {
        source.history().ifPresent(History::close);
    }

    private void offerMeasures() {
        linkValues.put(LinkMeasure.SPEED, () -> LinkValues.speed(fabric()));
        linkValues.put(LinkMeasure.HEALTH, () -> findings().health());
        linkValues.put(LinkMeasure.ROUTE_LOAD, new Lazy<>(() -> LinkValues.routeLoad(fabric(), routed.get().fabric)));
        if (source.measurements().hasRates()) {
            linkValues.put(LinkMeasure.UTILISATION, () -> loads.get().utilisation());
            linkValues.put(LinkMeasure.BLOCKING, () -> loads.get().blocking());
        }
        checks.partitions()
                .ifPresent(tables -> linkValues.put(LinkMeasure.PARTITION, () -> LinkValues.partition(tables)));
    }

    private FindingsAnswer find() {
        FindingsAnswer.Part check = CheckReport.of(source.file(), checks, false).asPart(notices);
        return new FindingsAnswer(fabric(), source.measurements().exist() ? List.of(causes(), check) : List.of(check));
    }

    private FindingsAnswer.Part causes() {
        Diagnosed found = diagnosed.get();
        return new DiagnoseReport(found.diagnosis, Map.of(), false, Moments.local())
                .asPart(
                        fabric(),
                        Stream.concat(notices.stream(), found.notices.stream()).toList());
    }

    /** Unlike the map, the metrics follow a history's cabling. */
    private Metrics measure() {
        List<Snapshot> latest = source.measurements().latest();
        Fabric newest = latest.reversed().stream()
                .flatMap(snapshot -> snapshot.fabric().stream())
                .findFirst()
                .orElse(fabric());
        return source.measurements().exist()
                ? Metrics.of(newest, latest, diagnosed.get().diagnosis)
                : new Metrics(newest, latest, List.of(), List.of());
    }

    private Diagnosed diagnose() {
        Readings readings = source.measurements().readings();
        Optional<ForwardingTables> tables = readings.fabric().flatMap(source::tablesOf);
        Evidence evidence = readings.evidence(tables, ZoneId.systemDefault());
        Diagnosis diagnosis = Diagnosis.of(evidence, PathForecast.optionsFor(evidence, SimulationSettings.defaults()))
                .acknowledging(source.measurements().acknowledgements());
        return new Diagnosed(diagnosis, readings.notices());
    }

    private static PartitionTables appliedTo(Fabric copy, PartitionTables tables) {
        return tables.manager()
                .map(port -> PartitionTables.of(
                        copy, tables.partitions(), copy.ports().get(port.index())))
                .orElseGet(() -> PartitionTables.of(copy, tables.partitions()));
    }
}
