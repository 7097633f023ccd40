package org.ibtwin.twin.internal.job;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;

/** How a job's hosts are picked and ordered. A host is the list of its ports, and its leaf is that of the first. */
public enum Placement {
    ORDERED,
    PACKED,
    SCATTERED,
    RANDOM,
    /** Drawn at random and then ranked by name, as a busy scheduler leaves them. */
    FRAGMENTED;

    private static final int HOPS_TO_SIBLING = 2;

    /** Tells whether a few hosts can be others than the first of many. */
    boolean dependsOnCount() {
        return this != ORDERED && this != RANDOM;
    }

    List<List<Port>> pick(Fabric fabric, List<List<Port>> hosts, int count, long seed) {
        List<List<Port>> ranked = switch (this) {
            case ORDERED -> hosts;
            case PACKED -> packed(fabric, byLeaf(hosts), count);
            case SCATTERED -> scattered(byLeaf(hosts), count);
            case RANDOM -> shuffled(hosts, seed);
            case FRAGMENTED ->
                hosts.stream()
                        .filter(Set.copyOf(shuffled(hosts, seed).subList(0, count))::contains)
                        .toList();
        };
        return ranked.subList(0, count);
    }

    private record Leaf(Node node, List<List<Port>> hosts) {
        int size() {
            return hosts.size();
        }

        /** A spine with a few hosts is nearer than the next leaf, and no better. */
        int remoteness(int[] hops, int largestSize) {
            return hops[node.index()] == 1 && 2 * size() <= largestSize ? HOPS_TO_SIBLING : hops[node.index()];
        }
    }

    private static List<Leaf> byLeaf(List<List<Port>> hosts) {
        Map<Node, Leaf> leaves = new LinkedHashMap<>();
        for (List<Port> host : hosts) {
            leaves.computeIfAbsent(host.getFirst().peer().node(), node -> new Leaf(node, new ArrayList<>()))
                    .hosts()
                    .add(host);
        }
        return new ArrayList<>(leaves.values());
    }

    /** Takes the smallest leaf that holds all that is still wanted or else the largest, each next to the one before. */
    private static List<List<Port>> packed(Fabric fabric, List<Leaf> leaves, int count) {
        List<List<Port>> picked = new ArrayList<>();
        int largest = leaves.stream().mapToInt(Leaf::size).max().orElse(0);
        int[] hops = new int[fabric.nodes().size()];
        while (picked.size() < count) {
            int wanted = count - picked.size();
            int[] distance = hops;
            Leaf next = Collections.min(
                    leaves,
                    Comparator.comparingInt((Leaf leaf) -> leaf.remoteness(distance, largest))
                            .thenComparingInt(leaf -> Math.max(0, wanted - leaf.size()))
                            .thenComparingInt(Leaf::size));
            leaves.removeIf(leaf -> leaf.node().equals(next.node()));
            picked.addAll(next.hosts());
            hops = hopsFrom(fabric, next.node());
        }
        return picked;
    }

    /** Takes a host from each leaf in turn. Fewer hosts than leaves are spaced evenly, to reach every pod. */
    private static List<List<Port>> scattered(List<Leaf> leaves, int count) {
        int used = Math.min(count, leaves.size());
        List<List<Port>> picked = new ArrayList<>();
        for (int round = 0; picked.size() < count; round++) {
            for (int i = 0; i < used; i++) {
                Leaf leaf = leaves.get((int) ((long) i * leaves.size() / used));
                if (round < leaf.size()) {
                    picked.add(leaf.hosts().get(round));
                }
            }
        }
        return picked;
    }

    private static List<List<Port>> shuffled(List<List<Port>> hosts, long seed) {
        List<List<Port>> shuffled = new ArrayList<>(hosts);
        Collections.shuffle(shuffled, new SplittableRandom(seed));
        return shuffled;
    }

    private static int[] hopsFrom(Fabric fabric, Node start) {
        int[] hops = new int[fabric.nodes().size()];
        Arrays.fill(hops, Integer.MAX_VALUE);
        hops[start.index()] = 0;
        Deque<Node> frontier = new ArrayDeque<>(List.of(start));
        while (!frontier.isEmpty()) {
            Node node = frontier.remove();
            for (Port port : node.linkedPorts()) {
                Node peer = port.peer().node();
                if (peer.isSwitch() && hops[peer.index()] == Integer.MAX_VALUE) {
                    hops[peer.index()] = hops[node.index()] + 1;
                    frontier.add(peer);
                }
            }
        }
        return hops;
    }
}
