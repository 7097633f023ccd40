package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.jspecify.annotations.Nullable;

/** Adds snapshots, each within a transaction of its caller's. After a failed one it must be thrown away. */
final class Recorder {
    /** Of the series that a snapshot can continue, the one that ends latest. */
    private static final String PREDECESSOR = """
            SELECT series, id, time_ms, digest FROM snapshot s
            WHERE NOT is_thinned AND time_ms <= ? AND tool = ? AND scope = ?
              AND id = (SELECT max(id) FROM snapshot WHERE series = s.series)
            ORDER BY time_ms DESC, id DESC LIMIT 1""";

    private static final String INSERT = """
            INSERT INTO snapshot (id, time_ms, tool, source, series, scope, digest, has_fabric, has_tables, ports,
                                  silent_ports, zero_elsewhere, swept_nodes)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""";

    /** A snapshot without a time of its own is the same as one of any time. */
    private static final String SAME =
            "SELECT id FROM snapshot WHERE digest = ? AND time_ms = coalesce(?, time_ms) ORDER BY is_thinned, time_ms DESC LIMIT 1";

    private static final String ANY_CABLED = """
            WITH cabled AS (SELECT value FROM json_each(?))
            SELECT 1 FROM link_span
            WHERE a_guid || ':' || a_port IN cabled OR b_guid || ':' || b_port IN cabled LIMIT 1""";

    private final Database database;
    private final PlaceBook places;

    /** A collector continues what it wrote last, and need not read that again. */
    private @Nullable SeriesEnd end;

    /** The id, time and digest at the {@link #end}. The id alone would not tell: a removed one is used again. */
    private Cells endMark = Cells.of();

    Recorder(Database database, PlaceBook places) {
        this.database = database;
        this.places = places;
    }

    /** @param snapshot the one that was given, or the same as it is to be stored */
    History.Added add(Snapshot given, Snapshot snapshot, Instant time) {
        Content content = new Content(snapshot, places);
        String digest = (given.equals(snapshot) ? content : new Content(given, places)).digest();
        places.save();
        long same = database.number(SAME, digest, given.time());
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
        endMark = Cells.of(id, time, digest);
        return new History.Added(entry(id), true);
    }

    private SeriesEnd seriesFor(long id, List<Row> predecessor) {
        if (predecessor.isEmpty()) {
            return new SeriesEnd(database, id, 0);
        }
        Row last = predecessor.getFirst();
        return end != null && endMark.equals(last.cells().from(1))
                ? end
                : new SeriesEnd(database, last.number("series"), last.number("id"));
    }

    /** Two subnets in one file would each look like the loss of the other. An adapter may have a port in each. */
    private void requireSameSubnet(Fabric fabric, String source) {
        boolean isOther = database.number("SELECT max(id) FROM link_span") != 0
                && database.number(ANY_CABLED, cabledPorts(fabric)) == 0;
        if (isOther) {
            throw new InputException(source + ": it shares no cabled port with the fabric of " + database.file()
                    + "; give each subnet a file of its own with --history");
        }
    }

    /** Returns a JSON array. */
    private static String cabledPorts(Fabric fabric) {
        return fabric.ports().stream()
                .filter(Port::isLinked)
                .map(port -> '"' + Guids.format(port.node().guid()) + ':' + port.number() + '"')
                .collect(Collectors.joining(",", "[", "]"));
    }

    private Entry entry(long id) {
        return Entry.of(
                database.query("SELECT * FROM snapshot WHERE id = ?", id).getFirst());
    }
}
