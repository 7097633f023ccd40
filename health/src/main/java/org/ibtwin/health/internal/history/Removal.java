package org.ibtwin.health.internal.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes one snapshot out of its series, and leaves the spans as if it had never been added. */
final class Removal {
    private final Database database;
    private final long series;
    private final long snapshot;

    /** Its neighbours in the series, or 0. */
    private final long before;

    private final long after;

    Removal(Database database, long series, long snapshot) {
        this.database = database;
        this.series = series;
        this.snapshot = snapshot;
        this.before = database.number("SELECT max(id) FROM snapshot WHERE series = ? AND id < ?", series, snapshot);
        this.after = database.number("SELECT min(id) FROM snapshot WHERE series = ? AND id > ?", series, snapshot);
    }

    void apply() {
        for (SpanTable table : SpanTable.values()) {
            if (after == 0) {
                delete(table, "first_snapshot = ?2");
                move(table, "last_snapshot", before, Schema.OPEN);
            } else {
                delete(table, "first_snapshot = ?2 AND last_snapshot = ?2");
                move(table, "first_snapshot", snapshot, after);
                move(table, "last_snapshot", snapshot, before);
                // Two equal spans of errors may have a reset between them.
                if (table != SpanTable.ERROR) {
                    join(table);
                }
            }
        }
        database.update(
                "DELETE FROM traffic WHERE id >= ? AND id < ?",
                snapshot * Schema.PLACES,
                (snapshot + 1) * Schema.PLACES);
        database.update("DELETE FROM snapshot WHERE id = ?", snapshot);
    }

    /** The later span takes in the earlier, since a collector that is running knows it by its id. */
    private void join(SpanTable table) {
        Map<Cells, Row> ended = new HashMap<>();
        spans(table, "last_snapshot", before).forEach(span -> ended.put(content(span), span));
        for (Row later : spans(table, "first_snapshot", after)) {
            Row earlier = ended.get(content(later));
            if (earlier != null) {
                database.update("DELETE FROM " + table.table() + " WHERE id = ?", earlier.number("id"));
                database.update(
                        "UPDATE " + table.table() + " SET first_snapshot = ? WHERE id = ?",
                        earlier.number("first_snapshot"),
                        later.number("id"));
            }
        }
    }

    private void delete(SpanTable table, String condition) {
        database.update("DELETE FROM " + table.table() + " WHERE series = ?1 AND " + condition, series, snapshot);
    }

    private void move(SpanTable table, String end, long from, long to) {
        database.update(
                "UPDATE " + table.table() + " SET " + end + " = ? WHERE series = ? AND " + end + " = ?",
                to,
                series,
                from);
    }

    private List<Row> spans(SpanTable table, String end, long at) {
        return database.query("SELECT * FROM " + table.table() + " WHERE series = ? AND " + end + " = ?", series, at);
    }

    private static Cells content(Row span) {
        return span.cells().from(SpanTable.SPAN_COLUMNS);
    }
}
