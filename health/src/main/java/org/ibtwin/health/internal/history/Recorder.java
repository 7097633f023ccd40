package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.jspecify.annotations.Nullable;

/** Adds snapshots, each within a transaction of its caller's. After a failed one it must be thrown away. */
final class Recorder {
    /** Of the series that a snapshot can continue, the one that ends latest. */
    private static final String PREDECESSOR = """
            SELECT id, series FROM snapshot s
            WHERE NOT is_thinned AND time_ms <= ? AND tool = ? AND scope = ?
              AND id = (SELECT max(id) FROM snapshot WHERE series = s.series)
            ORDER BY time_ms DESC, id DESC LIMIT 1""";

    private static final String INSERT = """
            INSERT INTO snapshot (id, time_ms, tool, source, series, scope, digest, has_fabric, has_tables, ports,
                                  silent_ports, zero_elsewhere, swept_nodes)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""";

    private final Database database;
    private final PlaceBook places;

    /** A collector continues what it wrote last, and need not read that again. */
    private @Nullable SeriesEnd end;

    Recorder(Database database, PlaceBook places) {
        this.database = database;
        this.places = places;
    }

    /** @param snapshot the one that was given, or the same as it is to be stored */
    History.Added add(Snapshot given, Snapshot snapshot, Instant time) {
        Content content = new Content(snapshot, places);
        String digest = (given.equals(snapshot) ? content : new Content(given, places)).digest();
        places.save();
        long same = database.number("SELECT id FROM snapshot WHERE digest = ?", digest);
        if (same != 0) {
            return new History.Added(entry(same), false);
        }
        snapshot.fabric().ifPresent(fabric -> requireSameSubnet(fabric, snapshot.source()));
        long id = database.number("SELECT max(id) FROM snapshot") + 1;
        String scope = content.scope();
        SeriesEnd series = seriesFor(id, database.query(PREDECESSOR, time, snapshot.tool(), scope));
        database.update(
                INSERT,
                id,
                time,
                snapshot.tool(),
                snapshot.source(),
                series.series(),
                scope,
                digest,
                snapshot.fabric().isPresent(),
                snapshot.tables().isPresent(),
                snapshot.ports().size(),
                snapshot.ports().stream().filter(PortReading::isSilent).count(),
                content.zeroElsewhere(),
                snapshot.sweptNodes());
        series.append(id, content);
        end = series;
        return new History.Added(entry(id), true);
    }

    private SeriesEnd seriesFor(long id, List<Row> predecessor) {
        if (predecessor.isEmpty()) {
            return new SeriesEnd(database, id, 0);
        }
        Row last = predecessor.getFirst();
        return end != null && end.last() == last.number("id")
                ? end
                : new SeriesEnd(database, last.number("series"), last.number("id"));
    }

    /** Two subnets in one file would each look like the loss of the other. */
    private void requireSameSubnet(Fabric fabric, String source) {
        Set<String> known = new HashSet<>();
        database.forEach(row -> known.add(row.text("guid")), "SELECT DISTINCT guid FROM node_span");
        if (!known.isEmpty() && fabric.nodes().stream().noneMatch(node -> known.contains(Guids.format(node.guid())))) {
            throw new InputException(source + ": it shares no node with the fabric of " + database.file()
                    + "; give each subnet a file of its own with --history");
        }
    }

    private Entry entry(long id) {
        return Entry.of(
                database.query("SELECT * FROM snapshot WHERE id = ?", id).getFirst());
    }
}
