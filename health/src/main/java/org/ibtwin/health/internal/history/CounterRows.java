package org.ibtwin.health.internal.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.jspecify.annotations.Nullable;

/** Counters as rows: the standard ones of a port in columns, and all others by name. */
final class CounterRows {
    /** Whose counters a row of the counter table holds. */
    enum Kind {
        PORT,
        INCREASE,
        NODE
    }

    private static final List<PortCounter> ERRORS =
            List.copyOf(EnumSet.range(PortCounter.SYMBOL_ERRORS, PortCounter.VL15_DROPPED));
    private static final List<PortCounter> TRAFFIC =
            List.copyOf(EnumSet.range(PortCounter.XMIT_DATA_WORDS, PortCounter.XMIT_WAIT_TICKS));
    private static final List<PortCounter> ALL = List.of(PortCounter.values());
    private static final Map<PortCounter, String> COLUMNS =
            ALL.stream().collect(Collectors.toUnmodifiableMap(counter -> counter, Cells::word));

    /** They change with every snapshot, and would make the file several times as large. */
    private static final Set<String> NOT_KEPT =
            Set.of("PortUnicastXmitPkts", "PortUnicastRcvPkts", "PortMulticastXmitPkts", "PortMulticastRcvPkts");

    private CounterRows() {}

    static void writePort(long place, Counters counters, Content content) {
        if (ALL.stream().anyMatch(counters::has)) {
            List<Object> cells = new ArrayList<>();
            cells.add(place);
            cells.add(Cells.array(ALL.stream().filter(counters::isSaturated).toList()));
            ERRORS.forEach(counter -> cells.add(counters.get(counter)));
            content.add(SpanTable.ERROR, cells.toArray());
            content.addTraffic(place, TRAFFIC.stream().map(counters::get).toArray());
        }
        writeOthers(place, Kind.PORT, counters, content);
    }

    static void writeByName(long place, Kind kind, Counters counters, Content content) {
        for (PortCounter counter : ALL) {
            counters.get(counter)
                    .ifPresent(value -> content.add(
                            SpanTable.COUNTER,
                            place,
                            kind,
                            counter.standardName(),
                            value,
                            counters.isSaturated(counter)));
        }
        writeOthers(place, kind, counters, content);
    }

    /** Reads a row of the error table, with a row of traffic if there is one. */
    static Counters.Builder read(Row errors, @Nullable Row traffic) {
        Counters.Builder counters = Counters.builder();
        Set<PortCounter> saturated = errors.counters("saturated");
        read(errors, ERRORS, saturated, counters);
        if (traffic != null) {
            read(traffic, TRAFFIC, saturated, counters);
        }
        return counters;
    }

    static void readByName(Row row, Counters.Builder counters) {
        String name = row.text("name");
        long value = row.number("value");
        boolean isSaturated = row.flag("is_saturated");
        ALL.stream()
                .filter(counter -> counter.standardName().equals(name))
                .findFirst()
                .ifPresentOrElse(
                        counter -> counters.add(counter, value, isSaturated),
                        () -> counters.add(name, value, isSaturated));
    }

    /** Returns a snapshot's rows of traffic by place. */
    static Map<Long, Row> traffic(Database database, long snapshot) {
        Map<Long, Row> rows = new HashMap<>();
        database.forEach(
                row -> rows.put(row.number("id") % Schema.PLACES, row),
                "SELECT * FROM traffic WHERE id >= ? AND id < ?",
                snapshot * Schema.PLACES,
                (snapshot + 1) * Schema.PLACES);
        return rows;
    }

    private static void read(
            Row row, List<PortCounter> columns, Set<PortCounter> saturated, Counters.Builder counters) {
        for (PortCounter counter : columns) {
            row.optionalNumber(requireNonNull(COLUMNS.get(counter)))
                    .ifPresent(value -> counters.add(counter, value, saturated.contains(counter)));
        }
    }

    private static void writeOthers(long place, Kind kind, Counters counters, Content content) {
        counters.others().forEach((name, count) -> {
            if (!NOT_KEPT.contains(name)) {
                content.add(SpanTable.COUNTER, place, kind, name, count.value(), count.isSaturated());
            }
        });
    }
}
