package org.ibtwin.health.internal.history;

import java.util.List;

/** The tables whose rows each hold for a run of snapshots. The schema tells their columns. */
enum SpanTable {
    NODE,
    ADDRESS,
    LINK,
    ROUTE,
    PORT,
    ERROR,
    COUNTER,
    SIGNAL,
    CABLE,
    DEVICE,
    MANAGER,
    PATH;

    /** Each table starts with the id, the series, and the first and last snapshot. */
    static final int SPAN_COLUMNS = 4;

    String table() {
        return Cells.word(this) + "_span";
    }

    /** Returns the rows that hold in a snapshot. */
    List<Row> at(Database database, long series, long snapshot) {
        return database.query(
                "SELECT * FROM " + table() + " WHERE series = ?1 AND last_snapshot >= ?2 AND first_snapshot <= ?2",
                series,
                snapshot);
    }
}
