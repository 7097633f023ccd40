package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.PortCounter;

/** What one port counted between two readings. */
public interface Interval {
    /** Which counters started again from zero. */
    enum Reset {
        NONE,
        /** Somebody cleared error counters, and those of traffic went on. */
        CLEARED,
        /** The traffic counters too, as when the node reboots or its driver is loaded again. */
        RESTARTED
    }

    Instant since();

    Instant until();

    Reset reset();

    /** Returns nothing for an unknown counter. One that the earlier reading lacked counts from the last that had it. */
    Optional<Increase> of(PortCounter counter);

    /** Returns the sum over those that know the counter, if any does. */
    static Optional<Increase> total(List<Interval> intervals, PortCounter counter) {
        Increase sum = null;
        for (Interval interval : intervals) {
            Increase more = interval.of(counter).orElse(null);
            if (more != null) {
                sum = sum == null ? more : sum.plus(more);
            }
        }
        return Optional.ofNullable(sum);
    }
}
