package org.ibtwin.health.internal.history;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.ibtwin.fabric.PortCounter;

/**
 * The snapshots of one series that cover a period: from the last at or before its start to the first at or after its
 * end. Both are whole, and thinned ones may lie between them.
 */
record Window(long series, String tool, NavigableMap<Long, Heading> snapshots) {
    /** What holds for a snapshot as a whole. */
    record Heading(long id, Instant time, Set<PortCounter> zeroElsewhere, boolean isThinned) {
        static Heading of(Row row) {
            return new Heading(
                    row.number("id"), row.time("time_ms"), row.counters("zero_elsewhere"), row.flag("is_thinned"));
        }
    }

    private static final String ENDS = """
            SELECT series, tool,
                   coalesce(max(id) FILTER (WHERE time_ms <= ?1), min(id)) AS first_id,
                   coalesce(min(id) FILTER (WHERE time_ms >= ?2), max(id)) AS last_id
            FROM snapshot WHERE NOT is_thinned GROUP BY series
            HAVING min(time_ms) <= ?2 AND max(time_ms) >= ?1""";

    static List<Window> covering(Database database, Instant since, Instant until) {
        List<Window> windows = new ArrayList<>();
        for (Row ends : database.query(ENDS, since, until)) {
            NavigableMap<Long, Heading> snapshots = new TreeMap<>();
            database.forEach(
                    row -> snapshots.put(row.number("id"), Heading.of(row)),
                    "SELECT id, time_ms, zero_elsewhere, is_thinned FROM snapshot WHERE series = ? AND id BETWEEN ? AND ?",
                    ends.number("series"),
                    ends.number("first_id"),
                    ends.number("last_id"));
            if (!snapshots.isEmpty()) {
                windows.add(new Window(ends.number("series"), ends.text("tool"), snapshots));
            }
        }
        return windows;
    }

    long first() {
        return snapshots.firstKey();
    }

    long last() {
        return snapshots.lastKey();
    }

    Instant time(long snapshot) {
        return requireNonNull(snapshots.get(snapshot)).time();
    }

    long firstOf(Row span) {
        return Math.max(first(), span.number("first_snapshot"));
    }

    long lastOf(Row span) {
        return Math.min(last(), span.number("last_snapshot"));
    }

    /** Visits the spans that overlap it and meet a condition in SQL. */
    void forEach(Database database, SpanTable table, String condition, Consumer<Row> action) {
        database.forEach(
                action,
                "SELECT * FROM " + table.table()
                        + " WHERE series = ? AND last_snapshot >= ? AND first_snapshot <= ? AND " + condition,
                series,
                first(),
                last());
    }
}
