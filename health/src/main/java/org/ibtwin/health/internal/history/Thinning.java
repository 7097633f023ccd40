package org.ibtwin.health.internal.history;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Drops the traffic counters of old snapshots: after a week all but those of each hour's first, and after 30 days all
 * but those of each day's first. What was last known at the baseline stays. So do all spans but those of routes that
 * no snapshot needs any more, and the traffic counters at the ends of a port's error spans, which is why no sum over a
 * {@link Period} changes.
 */
final class Thinning {
    private static final Duration ALL_FOR = Duration.ofDays(7);
    private static final Duration HOURLY_FOR = Duration.ofDays(30);

    private static final String DUE = """
            WITH old AS (SELECT * FROM snapshot WHERE NOT is_thinned AND time_ms < ?1 AND tool = ?3)
            SELECT id, series FROM old
            WHERE NOT is_baseline
              AND id NOT IN (SELECT max(id) FROM snapshot
                             WHERE NOT is_thinned
                               AND time_ms <= (SELECT time_ms FROM snapshot WHERE NOT is_thinned AND is_baseline)
                             GROUP BY series)
              AND id < (SELECT max(id) FROM snapshot WHERE series = old.series)
              AND id NOT IN (SELECT min(id) FROM old
                             GROUP BY series, time_ms - time_ms % iif(time_ms < ?2, 86400000, 3600000))""";

    private static final String DROP = """
            DELETE FROM traffic WHERE id >= ?1 * ?3 AND id < (?1 + 1) * ?3 AND id % ?3 NOT IN (
                SELECT place FROM error_span
                WHERE series = ?2 AND last_snapshot >= ?1 AND ?1 IN (first_snapshot, last_snapshot))""";

    private static final String DROP_ROUTES = """
            DELETE FROM route_span WHERE series = ?2 AND last_snapshot >= ?1
              AND last_snapshot < (SELECT min(id) FROM snapshot WHERE series = ?2 AND id > ?1 AND NOT is_thinned)
              AND first_snapshot > (SELECT max(id) FROM snapshot WHERE series = ?2 AND id < ?1 AND NOT is_thinned)""";

    private Thinning() {}

    /** Returns how many snapshots it thinned. */
    static int apply(Database database, String tool, Instant now) {
        List<Row> due = database.query(DUE, now.minus(ALL_FOR), now.minus(HOURLY_FOR), tool);
        for (Row snapshot : due) {
            database.update(DROP, snapshot.number("id"), snapshot.number("series"), Schema.PLACES);
            database.update(DROP_ROUTES, snapshot.number("id"), snapshot.number("series"));
            database.update("UPDATE snapshot SET is_thinned = 1 WHERE id = ?", snapshot.number("id"));
        }
        return due.size();
    }
}
