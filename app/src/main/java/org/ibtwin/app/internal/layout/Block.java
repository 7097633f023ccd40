package org.ibtwin.app.internal.layout;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Switches that share one stretch of the width of their tiers: a pod, a director, or some that are cabled alike.
 *
 * @param leaves those that spread over the whole stretch
 * @param directors these and {@code others} share the stretch side by side
 * @param others switches above the leaves, all of one level
 */
record Block(List<Integer> leaves, List<List<Integer>> directors, List<Integer> others) {
    /** Returns what stands side by side above the leaves. */
    List<List<Integer>> columns() {
        return Stream.concat(directors.stream(), Stream.of(others))
                .filter(column -> !column.isEmpty())
                .toList();
    }

    IntStream all() {
        return Stream.concat(leaves.stream(), columns().stream().flatMap(List::stream))
                .mapToInt(Integer::intValue);
    }
}
