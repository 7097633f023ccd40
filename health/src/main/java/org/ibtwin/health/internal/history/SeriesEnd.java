package org.ibtwin.health.internal.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The spans that hold at the last snapshot of a series, against which the next is stored as its differences. */
final class SeriesEnd {
    private final Database database;
    private final long series;
    private final Map<SpanTable, Map<Cells, Long>> spanIds = new EnumMap<>(SpanTable.class);
    private Map<Long, Cells> traffic = new HashMap<>();
    private long last;

    /** @param last 0 if the series is new */
    SeriesEnd(Database database, long series, long last) {
        this.database = database;
        this.series = series;
        this.last = last;
        CounterRows.traffic(database, last)
                .forEach((place, row) -> traffic.put(place, row.cells().from(1)));
    }

    long series() {
        return series;
    }

    void append(long snapshot, Content content) {
        content.rows().forEach((table, rows) -> {
            Predicate<Cells> mayGoOn = table == SpanTable.ERROR ? row -> trafficGoesOn(row, content) : _ -> true;
            spanIds.put(table, append(snapshot, table, rows, mayGoOn));
        });
        List<Cells> rows = new ArrayList<>();
        content.traffic()
                .forEach((place, cells) ->
                        rows.add(Cells.of(snapshot * Schema.PLACES + place).followedBy(cells)));
        database.insertAll("traffic", rows);
        traffic = new HashMap<>(content.traffic());
        last = snapshot;
    }

    /** Returns the ids of the spans that hold afterwards. */
    private Map<Cells, Long> append(long snapshot, SpanTable table, List<Cells> rows, Predicate<Cells> mayGoOn) {
        Map<Cells, Long> ending = spanIds.computeIfAbsent(table, this::load);
        Map<Cells, Long> holding = HashMap.newHashMap(rows.size());
        List<Cells> starting = new ArrayList<>();
        long lastId = database.number("SELECT max(id) FROM " + table.table());
        for (Cells row : rows) {
            holding.computeIfAbsent(row, _ -> {
                Long id = mayGoOn.test(row) ? ending.remove(row) : null;
                if (id == null) {
                    id = lastId + starting.size() + 1;
                    starting.add(Cells.of(id, series, snapshot, Schema.OPEN).followedBy(row));
                }
                return id;
            });
        }
        database.updateAll(
                "UPDATE " + table.table() + " SET last_snapshot = ? WHERE id = ?",
                ending.values().stream().map(id -> Cells.of(last, id)).toList());
        database.insertAll(table.table(), starting);
        return holding;
    }

    /** Tells whether a port has the same traffic counters as before, and none has fallen. */
    private boolean trafficGoesOn(Cells errors, Content content) {
        Long place = (Long) requireNonNull(errors.get(0));
        Cells before = traffic.get(place);
        Cells now = content.traffic().get(place);
        if (before == null || now == null) {
            return before == null && now == null;
        }
        return IntStream.range(0, now.size())
                .allMatch(i -> (before.get(i) instanceof Long then && now.get(i) instanceof Long value)
                        ? value >= then
                        : Objects.equals(before.get(i), now.get(i)));
    }

    private Map<Cells, Long> load(SpanTable table) {
        Map<Cells, Long> ids = new HashMap<>();
        table.at(database, series, Schema.OPEN)
                .forEach(row -> ids.put(row.cells().from(SpanTable.SPAN_COLUMNS), row.number("id")));
        return ids;
    }
}
