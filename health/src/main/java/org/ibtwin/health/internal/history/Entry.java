package org.ibtwin.health.internal.history;

import java.time.Instant;

/**
 * A snapshot as a history lists it.
 *
 * @param ports how many ports it has readings of
 * @param silentPorts how many of those did not answer
 */
public record Entry(
        long id,
        Instant time,
        String tool,
        String source,
        boolean hasFabric,
        boolean hasTables,
        int ports,
        int silentPorts,
        boolean isBaseline) {
    static Entry of(Row row) {
        return new Entry(
                row.number("id"),
                row.time("time_ms"),
                row.text("tool"),
                row.text("source"),
                row.flag("has_fabric"),
                row.flag("has_tables"),
                row.integer("ports"),
                row.integer("silent_ports"),
                row.flag("is_baseline"));
    }
}
