package org.ibtwin.health.internal.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.jspecify.annotations.Nullable;

/** A snapshot as the rows that hold it. */
final class Content {
    private final Map<SpanTable, List<Cells>> rows = new EnumMap<>(SpanTable.class);
    private final SortedMap<Long, Cells> traffic = new TreeMap<>();
    private final Snapshot snapshot;
    private final PlaceBook places;

    Content(Snapshot snapshot, PlaceBook places) {
        this.snapshot = snapshot;
        this.places = places;
        EnumSet.range(SpanTable.PORT, SpanTable.PATH).forEach(this::open);
        snapshot.fabric().ifPresent(fabric -> FabricRows.write(fabric, snapshot.tables(), this));
        ReadingRows.write(snapshot, places, this);
    }

    /** Says that the snapshot tells of this table. The spans of the others go on, which saves storing them again. */
    void open(SpanTable table) {
        rows.put(table, new ArrayList<>());
    }

    void add(SpanTable table, @Nullable Object... values) {
        requireNonNull(rows.get(table)).add(Cells.of(values));
    }

    void addTraffic(long place, Object... values) {
        Cells cells = Cells.of(values);
        if (cells.values().stream().anyMatch(Objects::nonNull)) {
            traffic.put(place, cells);
        }
    }

    Map<SpanTable, List<Cells>> rows() {
        return rows;
    }

    /** Returns the traffic counters by place. */
    SortedMap<Long, Cells> traffic() {
        return traffic;
    }

    /** Tells snapshots apart by what they say, whatever their times and their files' names. */
    String digest() {
        Digest digest = new Digest();
        digest.add(Cells.of(snapshot.tool(), zeroElsewhere()));
        rows.forEach((table, all) -> {
            digest.add(Cells.of(table));
            all.forEach(digest::add);
        });
        traffic.forEach((place, cells) -> digest.add(Cells.of(place)).add(cells));
        return digest.text();
    }

    /** A later snapshot with the same tool and scope is about the same things, and so takes this one's place. */
    String scope() {
        if (snapshot.fabric().isPresent() || !snapshot.zeroElsewhere().isEmpty()) {
            return "";
        }
        Set<String> subjects = new TreeSet<>();
        snapshot.ports().forEach(port -> subjects.add("port " + places.id(port.port()) + aspects(port)));
        snapshot.nodes().forEach(node -> subjects.add("node " + places.id(node.node())));
        snapshot.managers().forEach(manager -> subjects.add("manager " + places.id(manager.port())));
        snapshot.paths()
                .forEach(path -> subjects.add(path.test() + " " + path.bytes()
                        + path.ends().stream().map(places::id).toList()));
        return new Digest().add(Cells.of(subjects.toArray())).text();
    }

    /** Options choose what a tool reads of a port, and {@code mlxlink -m} does not outdate {@code mlxlink -c}. */
    private static List<Boolean> aspects(PortReading port) {
        return List.of(
                port.counters().has(PortCounter.SYMBOL_ERRORS),
                port.counters().others().isEmpty(),
                port.signal().rawBer().isPresent(),
                port.cable().isPresent());
    }

    String zeroElsewhere() {
        return Cells.array(new TreeSet<>(snapshot.zeroElsewhere()));
    }
}
