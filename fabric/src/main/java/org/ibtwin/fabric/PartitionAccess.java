package org.ibtwin.fabric;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Whether partitions let two end ports talk. The answer is the same in both directions.
 *
 * @param through the partitions that they share and in which at least one is a full member
 * @param bothLimited the partitions that they share in vain
 */
public record PartitionAccess(List<Partition> through, List<Partition> bothLimited) {
    public PartitionAccess {
        through = List.copyOf(through);
        bothLimited = List.copyOf(bothLimited);
    }

    public boolean isAllowed() {
        return !through.isEmpty();
    }

    /** Says through which partitions the ports can talk, or why they cannot. */
    public String explanation() {
        if (isAllowed()) {
            return "they can talk through " + names(through);
        }
        return bothLimited.isEmpty()
                ? "they share no partition"
                : "they share only " + names(bothLimited) + ", where both are limited members";
    }

    private static String names(List<Partition> partitions) {
        return partitions.stream().map(Partition::toString).collect(Collectors.joining(", "));
    }
}
