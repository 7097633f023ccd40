package org.ibtwin.app.internal.layout;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.internal.NaturalOrder;

/** The switches of one part of a fabric, numbered in the order of their names, and which of them are cabled. */
final class Graph {
    private final List<Node> switches;
    private final int[][] cables;
    private final int[][] neighbours;

    Graph(List<Node> unsorted) {
        switches = unsorted.stream()
                .sorted((a, b) -> NaturalOrder.compare(a.name(), b.name()))
                .toList();
        Map<Node, Integer> numbers = new HashMap<>();
        switches.forEach(node -> numbers.put(node, numbers.size()));
        cables = switches.stream()
                .map(node -> node.linkedPorts().stream()
                        .map(port -> port.peer().node())
                        .filter(far -> far.isSwitch() && !far.equals(node))
                        .mapToInt(far -> numbers.getOrDefault(far, -1))
                        .sorted()
                        .toArray())
                .toArray(int[][]::new);
        neighbours = Arrays.stream(cables)
                .map(ends -> Arrays.stream(ends).distinct().toArray())
                .toArray(int[][]::new);
    }

    int size() {
        return switches.size();
    }

    IntStream all() {
        return IntStream.range(0, size());
    }

    Node node(int at) {
        return switches.get(at);
    }

    List<Node> nodes() {
        return switches;
    }

    /** Returns the far end of each of a switch's cables to other switches. */
    IntStream cables(int at) {
        return Arrays.stream(cables[at]);
    }

    /** Returns each of them once, in order. */
    int[] neighbours(int at) {
        return neighbours[at];
    }

    boolean joins(int a, int b) {
        return Arrays.binarySearch(neighbours[a], b) >= 0;
    }

    /** Numbers the pieces that are left when only some cables are kept, from 0 and in the order of their first names. */
    int[] pieces(BiPredicate<Integer, Integer> kept) {
        Sets sets = new Sets(size());
        all().forEach(a ->
                Arrays.stream(neighbours[a]).filter(b -> kept.test(a, b)).forEach(b -> sets.join(a, b)));
        return sets.numbered();
    }

    int[] hopsFrom(int start) {
        int[] hops = new int[size()];
        Arrays.fill(hops, -1);
        hops[start] = 0;
        int[] queue = new int[size()];
        queue[0] = start;
        for (int head = 0, tail = 1; head < tail; head++) {
            for (int next : neighbours[queue[head]]) {
                if (hops[next] < 0) {
                    hops[next] = hops[queue[head]] + 1;
                    queue[tail++] = next;
                }
            }
        }
        return hops;
    }
}
