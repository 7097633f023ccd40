package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each switch its level. Counting hops from the hosts is not enough, since real spines carry management hosts
 * and real leaves stand empty. So the count starts at the switches that hold the bulk of the hosts, and a switch that
 * is cabled like one two levels below it is put beside that one.
 */
final class Levels {
    private static final int UNPLACED = 0;
    private static final int LEAF = 1;

    /** A switch with under this share of a typical leaf's hosts must show by its cables that it is a leaf. */
    private static final double FEW_HOSTS = 0.25;

    /** A switch with hosts, and under this share of the cables of the others at its height, joins nothing up. */
    private static final double FEW_CABLES = 0.25;
    /** The share of a switch's cables that another must have too, for the two to be cabled alike. */
    private static final double ALIKE = 0.75;

    /** A tree has at most this share of cables within a level, and of pairs of leaves with no switch above both. */
    private static final double STRAY = 0.1;

    /** By switch index: the number of cables to each neighbouring switch. */
    private final List<Map<Node, Integer>> cables = new ArrayList<>();

    private final int[] hosts;
    private final int[] levels;
    private final BitSet descending = new BitSet();

    Levels(Fabric fabric, List<Shape.Part> parts) {
        hosts = new int[fabric.switches().size()];
        levels = new int[hosts.length];
        for (Node node : fabric.switches()) {
            Map<Node, Integer> neighbours = new LinkedHashMap<>();
            for (Port port : node.linkedPorts()) {
                Node far = port.peer().node();
                if (far.isSwitch() && !far.equals(node)) {
                    neighbours.merge(far, 1, Integer::sum);
                } else if (far.kind() == NodeKind.ADAPTER) {
                    hosts[node.switchIndex()]++;
                }
            }
            cables.add(neighbours);
        }
        parts.forEach(part -> climbFrom(plainLeaves(part.switches())));
    }

    int of(Node node) {
        return node.isSwitch() ? levels[node.switchIndex()] : 0;
    }

    /** Sorts switches into their levels, leaves first. */
    List<List<Node>> rows(List<Node> switches) {
        List<List<Node>> rows = new ArrayList<>();
        for (Node node : switches) {
            while (rows.size() < of(node)) {
                rows.add(new ArrayList<>());
            }
            rows.get(of(node) - LEAF).add(node);
        }
        return rows;
    }

    /** Tells whether the switches of one part form a tree. */
    boolean isTree(List<Node> switches) {
        int all = 0;
        int sideways = 0;
        for (Node node : switches) {
            for (Map.Entry<Node, Integer> far : cablesOf(node).entrySet()) {
                all += far.getValue();
                sideways += of(far.getKey()) == of(node) ? far.getValue() : 0;
            }
        }
        return all == 0 || (sideways <= STRAY * all && shareOfLeafPairsJoinedAbove(rows(switches)) >= 1 - STRAY);
    }

    private List<Node> plainLeaves(List<Node> switches) {
        double least = FEW_HOSTS * hostsOfTypicalLeaf(switches);
        return switches.stream()
                .filter(node -> hostsOf(node) >= least && !joinsFullerSwitches(node))
                .toList();
    }

    /** Returns how many hosts the median host's switch has. */
    private int hostsOfTypicalLeaf(List<Node> switches) {
        int[] counts = switches.stream().mapToInt(this::hostsOf).sorted().toArray();
        int toSkip = Arrays.stream(counts).sum() / 2;
        for (int count : counts) {
            toSkip -= count;
            if (toSkip < 0) {
                return count;
            }
        }
        return 0;
    }

    private boolean joinsFullerSwitches(Node node) {
        return cablesOf(node).keySet().stream()
                        .filter(far -> hostsOf(far) > hostsOf(node))
                        .count()
                > 1;
    }

    private void climbFrom(List<Node> leaves) {
        leaves.forEach(leaf -> levels[leaf.switchIndex()] = LEAF);
        for (List<Node> wave = leaves; !wave.isEmpty(); ) {
            Map<Node, Node> reachedFrom = unplacedNeighbours(wave);
            int mostCables = reachedFrom.keySet().stream()
                    .mapToInt(this::cableCount)
                    .max()
                    .orElse(0);
            reachedFrom.forEach((node, from) -> {
                // Beyond a switch that turned out to lead down, as in a pod without hosts, all leads down.
                boolean descends = descending.get(from.switchIndex())
                        || isCabledLikeOneBelow(node, of(from))
                        || (of(from) > LEAF && hostsOf(node) > 0 && cableCount(node) < FEW_CABLES * mostCables);
                descending.set(node.switchIndex(), descends);
            });
            reachedFrom.forEach((node, from) -> levels[node.switchIndex()] =
                    descending.get(node.switchIndex()) ? Math.max(LEAF, of(from) - 1) : of(from) + 1);
            wave = List.copyOf(reachedFrom.keySet());
        }
    }

    /** Maps each new switch to one that it was reached from, a climbing one if there is any. */
    private Map<Node, Node> unplacedNeighbours(List<Node> wave) {
        Map<Node, Node> reachedFrom = new LinkedHashMap<>();
        for (Node from : wave) {
            for (Node node : cablesOf(from).keySet()) {
                if (of(node) == UNPLACED) {
                    reachedFrom.merge(node, from, (first, next) -> descending.get(first.switchIndex()) ? next : first);
                }
            }
        }
        return reachedFrom;
    }

    /** Tells whether a switch below {@code level} reaches the same switches of it, with about as many cables. */
    private boolean isCabledLikeOneBelow(Node node, int level) {
        Map<Node, Integer> shared = new HashMap<>();
        cablesOf(node).forEach((via, count) -> {
            if (of(via) == level && level > LEAF) {
                cablesOf(via).keySet().stream()
                        .filter(other -> of(other) == level - 1)
                        .forEach(other -> shared.merge(other, count, Integer::sum));
            }
        });
        double enough = ALIKE * cablesInto(level, node);
        return shared.entrySet().stream()
                .anyMatch(other -> other.getValue() >= enough && cablesInto(level, other.getKey()) >= enough);
    }

    private int cableCount(Node node) {
        return cablesOf(node).values().stream().mapToInt(Integer::intValue).sum();
    }

    private int cablesInto(int level, Node node) {
        return cablesOf(node).entrySet().stream()
                .filter(far -> of(far.getKey()) == level)
                .mapToInt(Map.Entry::getValue)
                .sum();
    }

    private double shareOfLeafPairsJoinedAbove(List<List<Node>> rows) {
        List<Node> leaves = rows.getFirst();
        BitSet[] reach = new BitSet[levels.length];
        rows.forEach(row -> row.forEach(node -> reach[node.switchIndex()] = new BitSet()));
        for (int leaf = 0; leaf < leaves.size(); leaf++) {
            reach[leaves.get(leaf).switchIndex()].set(leaf);
        }
        rows.forEach(row -> gather(row, -1, reach));
        rows.reversed().forEach(row -> gather(row, 1, reach));
        double joined = leaves.stream()
                .mapToLong(leaf -> reach[leaf.switchIndex()].cardinality())
                .sum();
        return joined / leaves.size() / leaves.size();
    }

    /** Adds to each switch the leaves that its neighbours below (-1) or above (1) reach. */
    private void gather(List<Node> row, int direction, BitSet[] reach) {
        for (Node node : row) {
            for (Node far : cablesOf(node).keySet()) {
                if (Integer.signum(of(far) - of(node)) == direction) {
                    reach[node.switchIndex()].or(reach[far.switchIndex()]);
                }
            }
        }
    }

    private Map<Node, Integer> cablesOf(Node node) {
        return cables.get(node.switchIndex());
    }

    private int hostsOf(Node node) {
        return hosts[node.switchIndex()];
    }
}
