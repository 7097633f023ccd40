package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.PortCounter;

/**
 * What one port counted between two readings.
 *
 * @param increases without the unknown counters. One that the earlier reading lacked counts from the last that had it.
 */
public record Interval(Instant since, Instant until, Reset reset, Map<PortCounter, Increase> increases) {
    /** Which counters started again from zero. */
    public enum Reset {
        NONE,
        /** Somebody cleared error counters, and those of traffic went on. */
        CLEARED,
        /** The traffic counters too, as when the node reboots or its driver is loaded again. */
        RESTARTED
    }

    public Optional<Increase> of(PortCounter counter) {
        return Optional.ofNullable(increases.get(counter));
    }
}
