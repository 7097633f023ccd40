package org.ibtwin.health.internal.history;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.health.internal.history.CounterRows.Kind;

/** A snapshot's readings as rows. */
final class ReadingRows {
    private final Database database;
    private final PlaceBook places;
    private final long series;
    private final long snapshot;
    private final Map<Owner, Counters.Builder> counters = new HashMap<>();

    private record Owner(long place, Kind kind) {}

    ReadingRows(Database database, PlaceBook places, long series, long snapshot) {
        this.database = database;
        this.places = places;
        this.series = series;
        this.snapshot = snapshot;
    }

    static void write(Snapshot snapshot, PlaceBook places, Content content) {
        snapshot.ports().forEach(port -> writePort(port, places, content));
        snapshot.nodes().forEach(node -> writeNode(node, places.id(node.node()), content));
        snapshot.managers()
                .forEach(manager ->
                        content.add(SpanTable.MANAGER, places.id(manager.port()), manager.state(), manager.priority()));
        int position = 0;
        for (PathReading path : snapshot.paths()) {
            String ends = Cells.array(path.ends().stream().map(places::id).toList());
            content.add(
                    SpanTable.PATH,
                    position++,
                    ends,
                    path.test(),
                    path.bytes(),
                    path.latencyUs(),
                    path.gbps(),
                    path.failure());
        }
    }

    void readInto(Snapshot.Builder builder) {
        readCounters();
        Map<Long, PortReading.Builder> ports = new TreeMap<>();
        rows(SpanTable.PORT).forEach(row -> ports.put(row.number("place"), readPort(row)));
        rows(SpanTable.SIGNAL)
                .forEach(row -> requireNonNull(ports.get(row.number("place"))).signal(ModuleRows.signal(row)));
        rows(SpanTable.CABLE)
                .forEach(row -> requireNonNull(ports.get(row.number("place"))).cable(ModuleRows.cable(row)));
        ports.values().forEach(port -> builder.add(port.build()));
        sorted(SpanTable.DEVICE, "place").forEach(row -> builder.add(readNode(row)));
        sorted(SpanTable.MANAGER, "place").forEach(row -> builder.add(readManager(row)));
        sorted(SpanTable.PATH, "position").forEach(row -> builder.add(readPath(row)));
    }

    private static void writePort(PortReading port, PlaceBook places, Content content) {
        long place = places.id(port.port());
        content.add(
                SpanTable.PORT,
                place,
                port.isSilent(),
                port.isEthernet(),
                port.status(),
                port.rate(),
                port.enabledRate(),
                port.peer().map(places::id),
                Cells.array(port.pkeys()));
        CounterRows.writePort(place, port.counters(), content);
        CounterRows.writeByName(place, Kind.INCREASE, port.increase(), content);
        ModuleRows.write(place, port.signal(), content);
        port.cable().ifPresent(cable -> ModuleRows.write(place, cable, content));
    }

    private PortReading.Builder readPort(Row row) {
        PortReading.Builder port = PortReading.of(place(row))
                .counters(counters(row, Kind.PORT))
                .increase(counters(row, Kind.INCREASE))
                .pkeys(row.array("pkeys", Integer::valueOf));
        if (row.flag("is_silent")) {
            port.silent();
        }
        if (row.flag("is_ethernet")) {
            port.ethernet();
        }
        row.word("status", PortStatus.class).ifPresent(port::status);
        row.rate("rate").ifPresent(port::rate);
        row.rate("enabled_rate").ifPresent(port::enabledRate);
        row.optionalNumber("peer_place").ifPresent(peer -> port.peer(places.ref(peer)));
        return port;
    }

    private static void writeNode(NodeReading node, long place, Content content) {
        content.add(
                SpanTable.DEVICE,
                place,
                node.model(),
                node.board(),
                node.firmware(),
                node.celsius(),
                node.uptimeSeconds(),
                node.pcie().map(Pcie::generation),
                node.pcie().map(Pcie::lanes),
                node.capablePcie().map(Pcie::generation),
                node.capablePcie().map(Pcie::lanes));
        CounterRows.writeByName(place, Kind.NODE, node.counters(), content);
    }

    private NodeReading readNode(Row row) {
        NodeReading.Builder node = NodeReading.of(place(row).node())
                .model(row.text("model"))
                .board(row.text("board"))
                .firmware(row.text("firmware"))
                .counters(counters(row, Kind.NODE));
        row.real("celsius").ifPresent(node::celsius);
        row.optionalNumber("uptime_seconds").ifPresent(node::uptimeSeconds);
        pcie(row, "pcie").ifPresent(node::pcie);
        pcie(row, "capable_pcie").ifPresent(node::capablePcie);
        return node.build();
    }

    private static Optional<Pcie> pcie(Row row, String prefix) {
        return row.has(prefix + "_lanes")
                ? Optional.of(new Pcie(row.integer(prefix + "_generation"), row.integer(prefix + "_lanes")))
                : Optional.empty();
    }

    private ManagerReading readManager(Row row) {
        return new ManagerReading(
                place(row), row.word("state", ManagerReading.State.class).orElseThrow(), row.integer("priority"));
    }

    private PathReading readPath(Row row) {
        return new PathReading(
                row.array("places", id -> places.ref(Long.parseLong(id))),
                row.text("test"),
                row.number("bytes"),
                row.real("latency_us"),
                row.real("gbps"),
                row.text("failure"));
    }

    private void readCounters() {
        Map<Long, Row> traffic = CounterRows.traffic(database, snapshot);
        for (Row row : rows(SpanTable.ERROR)) {
            long place = row.number("place");
            counters.put(new Owner(place, Kind.PORT), CounterRows.read(row, traffic.get(place)));
        }
        for (Row row : rows(SpanTable.COUNTER)) {
            Owner owner =
                    new Owner(row.number("place"), row.word("kind", Kind.class).orElseThrow());
            CounterRows.readByName(row, counters.computeIfAbsent(owner, _ -> Counters.builder()));
        }
    }

    private Counters counters(Row row, Kind kind) {
        Counters.Builder read = counters.get(new Owner(row.number("place"), kind));
        return read == null ? Counters.NONE : read.build();
    }

    private PortRef place(Row row) {
        return places.ref(row.number("place"));
    }

    private Stream<Row> sorted(SpanTable table, String column) {
        return rows(table).stream().sorted(Comparator.comparingLong(row -> row.number(column)));
    }

    private List<Row> rows(SpanTable table) {
        return table.at(database, series, snapshot);
    }
}
