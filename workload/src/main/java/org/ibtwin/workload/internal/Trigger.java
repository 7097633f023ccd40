package org.ibtwin.workload.internal;

import java.util.List;

/**
 * Starts flows when other flows end.
 *
 * @param firings how often it must be fired before it starts anything
 * @param oneAtATime whether each firing starts the next waiting flow, rather than one firing all of them
 */
public record Trigger(int firings, boolean oneAtATime) {
    public static final Trigger ONESHOT = barrier(1);
    public static final Trigger MULTISHOT = new Trigger(1, true);

    public static Trigger barrier(int firings) {
        return new Trigger(firings, false);
    }

    /** Returns those of the waiting flows that the n-th firing starts, counting from 1. */
    List<Integer> started(List<Integer> waiting, int firing) {
        if (oneAtATime) {
            return firing <= waiting.size() ? waiting.subList(firing - 1, firing) : List.of();
        }
        return firing == firings ? waiting : List.of();
    }
}
