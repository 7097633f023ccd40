package org.ibtwin.health.internal.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.internal.observed.Cable;
import org.ibtwin.fabric.internal.observed.Gauge;
import org.ibtwin.fabric.internal.observed.Signal;

/** The signal of a port and its cable as rows. */
final class ModuleRows {
    private ModuleRows() {}

    static void write(long place, Signal signal, Content content) {
        if (!signal.equals(Signal.UNKNOWN)) {
            content.add(
                    SpanTable.SIGNAL,
                    place,
                    signal.fec(),
                    signal.retransmits(),
                    signal.rawBer(),
                    signal.effectiveBer(),
                    signal.symbolBer(),
                    signal.countedSeconds());
        }
    }

    static Signal signal(Row row) {
        return new Signal(
                row.word("fec", Fec.class),
                row.has("retransmits") ? Optional.of(row.flag("retransmits")) : Optional.empty(),
                row.real("raw_ber"),
                row.real("effective_ber"),
                row.real("symbol_ber"),
                row.real("counted_seconds"));
    }

    static void write(long place, Cable cable, Content content) {
        List<Object> cells = new ArrayList<>(List.of(
                place, cable.vendor(), cable.partNumber(), cable.serialNumber(), cable.medium(), cable.lengthMetres()));
        for (Gauge gauge : List.of(cable.celsius(), cable.rxDbm(), cable.txDbm())) {
            cells.addAll(List.of(Cells.array(gauge.values()), gauge.low(), gauge.high()));
        }
        content.add(SpanTable.CABLE, cells.toArray());
    }

    static Cable cable(Row row) {
        return new Cable(
                row.text("vendor"),
                row.text("part_number"),
                row.text("serial_number"),
                row.word("medium", Medium.class),
                row.real("length_m"),
                gauge(row, "celsius"),
                gauge(row, "rx_dbm"),
                gauge(row, "tx_dbm"));
    }

    private static Gauge gauge(Row row, String column) {
        return new Gauge(row.array(column, Double::valueOf), row.real(column + "_low"), row.real(column + "_high"));
    }
}
