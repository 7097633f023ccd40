package org.ibtwin.health.internal.history;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.internal.observed.Snapshot;

/**
 * The fabric when it was known to be well.
 *
 * @param fabric with each link's rate, if the history has any
 * @param snapshots what was known then, as {@link History#snapshotsAt} gives it, measured paths included
 */
public record Baseline(Entry entry, Optional<Fabric> fabric, List<Snapshot> snapshots) {
    /** Its error rates are those of the {@link History#period} of this length that ends with it. */
    public static final Duration RATES_OVER = Duration.ofDays(1);

    public Instant ratesSince() {
        return entry.time().minus(RATES_OVER);
    }
}
