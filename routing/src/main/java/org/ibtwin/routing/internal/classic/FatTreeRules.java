package org.ibtwin.routing.internal.classic;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.ibtwin.routing.internal.tables.Distances.UNREACHED;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Shape;
import org.ibtwin.routing.internal.SwitchGraph;

/** What the ftree engine asks of a fabric. Where the user names the roots, the tree need not be regular. */
final class FatTreeRules {
    private static final int MIN_LEVELS = 2;
    private static final int MAX_LEVELS = 8;
    private static final String TRY_AUTO = "use the auto engine";
    private static final String TRY_ROOTS = "name the top switches as roots, or " + TRY_AUTO;

    private final SwitchGraph graph;
    private final List<Node> switches;
    private final Ranks ranks;

    private FatTreeRules(SwitchGraph graph, List<Node> roots) {
        this.graph = graph;
        switches = graph.fabric().switches();
        ranks = new Ranks(graph, roots);
    }

    /** Ranks the switches from the given roots or, if there are none, from the top level. */
    static Ranks rank(SwitchGraph graph, List<Node> roots) {
        if (graph.fabric().endPorts().stream().anyMatch(port -> port.lmc() > 0)) {
            throw refusal("it has an LMC above 0", "set the LMC to 0, or " + TRY_AUTO);
        }
        FatTreeRules rules = new FatTreeRules(graph, roots.isEmpty() ? topLevel(graph) : roots);
        rules.requireLevels();
        rules.requireHostsAtOneRank();
        if (roots.isEmpty()) {
            rules.requireRegular();
        }
        return rules.ranks;
    }

    private static List<Node> topLevel(SwitchGraph graph) {
        Shape shape = Shape.of(graph.fabric());
        if (!shape.isTree()) {
            throw refusal("it is not a fat tree", TRY_AUTO);
        }
        int top = shape.switchesPerLevel().size();
        return graph.fabric().switches().stream()
                .filter(node -> shape.level(node) == top)
                .toList();
    }

    private void requireLevels() {
        int levels = 0;
        for (Node node : switches) {
            if (rank(node) == UNREACHED) {
                throw refusal("no cables lead from a root to " + node, TRY_ROOTS);
            }
            levels = Math.max(levels, rank(node) + 1);
        }
        if (levels < MIN_LEVELS || levels > MAX_LEVELS) {
            throw refusal(
                    "a fat tree has " + MIN_LEVELS + " to " + MAX_LEVELS + " levels, and it has " + levels, TRY_AUTO);
        }
    }

    private void requireHostsAtOneRank() {
        List<Node> leaves = switches.stream()
                .filter(node -> graph.hostCount(node.switchIndex()) > 0)
                .toList();
        for (Node leaf : leaves) {
            if (rank(leaf) != rank(leaves.getFirst())) {
                throw refusal(
                        leaves.getFirst() + " and " + leaf + " both have hosts, but lie at different levels", TRY_AUTO);
            }
        }
    }

    private void requireRegular() {
        Map<Integer, Node> firstOfRank = new HashMap<>();
        for (Node node : switches) {
            if (!cablesPerNeighbour(node, c -> ranks.of(graph.to(c)) == rank(node))
                    .isEmpty()) {
                throw refusal(node + " is cabled to a switch of its own level", TRY_ROOTS);
            }
            Node first = firstOfRank.computeIfAbsent(rank(node), _ -> node);
            requireAlike(first, node, "up", ranks::leadsToLowerRank);
            requireAlike(first, node, "down", c -> !ranks.leadsToLowerRank(c));
        }
    }

    private void requireAlike(Node first, Node node, String direction, IntPredicate leadsThere) {
        List<Long> cables = cablesPerNeighbour(node, leadsThere);
        if (cables.stream().distinct().count() > 1) {
            throw refusal(
                    node + " has more cables " + direction
                            + " to some switches than to others, so the tree is not regular",
                    TRY_ROOTS);
        }
        if (!cables.equals(cablesPerNeighbour(first, leadsThere))) {
            throw refusal(
                    first + " and " + node + " differ in their cables " + direction + ", so the tree is not regular",
                    TRY_ROOTS);
        }
    }

    private List<Long> cablesPerNeighbour(Node node, IntPredicate counted) {
        int s = node.switchIndex();
        return List.copyOf(IntStream.range(graph.firstChannel(s), graph.firstChannel(s + 1))
                .filter(counted)
                .boxed()
                .collect(groupingBy(graph::to, counting()))
                .values());
    }

    private int rank(Node node) {
        return ranks.of(node.switchIndex());
    }

    private static InputException refusal(String reason, String advice) {
        return new InputException("ftree cannot route this fabric: " + reason + "; " + advice);
    }
}
