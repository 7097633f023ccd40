package org.ibtwin.workload.internal.collective;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts, by source, the messages of one channel that have come before their receive. Most channels hear from two
 * sources at most. Those need no map, whose cache misses slow a large tree by a sixth.
 */
final class EarlyMessages {
    private int firstSource;
    private int firstCount;
    private int secondSource;
    private int secondCount;
    private @Nullable Map<Integer, Integer> others;

    void add(int source) {
        if (firstCount == 0 || firstSource == source) {
            firstSource = source;
            firstCount++;
        } else if (secondCount == 0 || secondSource == source) {
            secondSource = source;
            secondCount++;
        } else {
            others = others == null ? new HashMap<>() : others;
            others.merge(source, 1, Integer::sum);
        }
    }

    /** Returns whether there was one. */
    boolean take(int source) {
        if (firstCount > 0 && firstSource == source) {
            firstCount--;
        } else if (secondCount > 0 && secondSource == source) {
            secondCount--;
        } else if (others != null && others.containsKey(source)) {
            others.computeIfPresent(source, (_, count) -> count == 1 ? null : count - 1);
        } else {
            return false;
        }
        return true;
    }
}
