package org.ibtwin.app;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.page.Lazy;
import org.ibtwin.app.internal.page.LinkMeasure;
import org.ibtwin.app.internal.page.LinkValues;
import org.ibtwin.app.internal.page.NodeAnswer;
import org.ibtwin.app.internal.page.Overview;
import org.ibtwin.app.internal.page.Witness;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.Journey;

/**
 * What {@code serve} and {@code report} show. What takes time is worked out when it is first asked for, so that the map
 * need not wait for it.
 */
final class Exhibit {
    /** The fabric ready for traffic, and what was assumed to make it so. */
    record Routed(RoutedFabric fabric, SimulationSettings settings, List<Notice> notices) {}

    private final Source source;
    private final CheckOptions checks;
    private final List<Notice> notices;
    private final Lazy<Routed> routed;
    private final Lazy<FindingsAnswer> findings = new Lazy<>(this::find);
    private final Map<LinkMeasure, Lazy<LinkValues>> linkValues = new EnumMap<>(LinkMeasure.class);

    /** @param notices those of reading the files */
    Exhibit(Source source, CheckOptions checks, Supplier<Routed> router, List<Notice> notices) {
        this.source = source;
        this.checks = checks;
        this.notices = notices;
        routed = new Lazy<>(router);
        offer(LinkMeasure.SPEED, () -> LinkValues.speed(fabric()));
        offer(LinkMeasure.HEALTH, () -> findings().health());
        offer(LinkMeasure.ROUTE_LOAD, () -> LinkValues.routeLoad(fabric(), routed.get().fabric));
        checks.partitions().ifPresent(tables -> offer(LinkMeasure.PARTITION, () -> LinkValues.partition(tables)));
    }

    Source source() {
        return source;
    }

    Fabric fabric() {
        return source.file().fabric();
    }

    Overview overview() {
        return new Overview(source.title(), source.kind(), fabric(), List.copyOf(linkValues.keySet()), false, notices);
    }

    Optional<LinkValues> linkValues(LinkMeasure measure) {
        return Optional.ofNullable(linkValues.get(measure)).map(Lazy::get);
    }

    FindingsAnswer findings() {
        return findings.get();
    }

    void writeNode(Json json, Node node) {
        new NodeAnswer(fabric(), () -> routed.get().fabric, checks.partitions(), _ -> Map.of()).writeJson(json, node);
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

    private void offer(LinkMeasure measure, Supplier<LinkValues> values) {
        linkValues.put(measure, new Lazy<>(values));
    }

    private FindingsAnswer find() {
        CheckReport check = CheckReport.of(source.file(), checks, false);
        return new FindingsAnswer(fabric(), List.of(check.asPart(notices)));
    }

    private static PartitionTables appliedTo(Fabric copy, PartitionTables tables) {
        return tables.manager()
                .map(port -> PartitionTables.of(
                        copy, tables.partitions(), copy.ports().get(port.index())))
                .orElseGet(() -> PartitionTables.of(copy, tables.partitions()));
    }
}
