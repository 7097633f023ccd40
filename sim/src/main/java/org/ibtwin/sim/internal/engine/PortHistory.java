package org.ibtwin.sim.internal.engine;

import java.util.EnumMap;
import java.util.Map;
import org.ibtwin.fabric.PortCounter;

/** What has gone wrong at a port, and what it did at earlier rates. Most ports never have one. */
final class PortHistory {
    final Map<PortCounter, Long> errors = new EnumMap<>(PortCounter.class);
    long rejectedPackets;
    long discardedPackets;
    long cutOffPackets;
    long wrongKeyPackets;

    // Up to the last change of rate.
    long sentPackets;
    long sentBytes;
    long busyPs;

    Map<PortCounter, Long> errorsWith(Map<PortCounter, Long> others) {
        if (errors.isEmpty()) {
            return others;
        }
        Map<PortCounter, Long> all = new EnumMap<>(errors);
        others.forEach((counter, count) -> all.merge(counter, count, Long::sum));
        return all;
    }
}
