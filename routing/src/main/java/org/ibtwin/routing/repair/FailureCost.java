package org.ibtwin.routing.repair;

import java.util.List;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.score.Bandwidth;

/**
 * What the failure of some links costs, once the tables are repaired.
 *
 * @param cutOff the host ports that lose their link, or end up outside the largest piece of their part of the fabric
 * @param brokenEntries the entries that named a failed link, and whose destination can still be reached
 * @param changedEntries the entries that the repair changes
 * @param routedAfresh whether most entries had to change, so that the figures are those of the auto engine's tables
 * @param after from the same pairings as {@code before}; flows to and from hosts that are cut off count as zero
 */
public record FailureCost(
        List<Port> cutOff,
        int brokenEntries,
        int changedEntries,
        boolean routedAfresh,
        Bandwidth before,
        Bandwidth after) {
    public FailureCost {
        cutOff = List.copyOf(cutOff);
    }
}
