package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Shape;
import org.ibtwin.fabric.internal.NaturalOrder;

/**
 * Reduces one connected part of a fabric to what Slurm needs: which hosts are close. Each host hangs on one switch, and
 * all switches that join the same hosts at one level become one.
 */
final class SlurmTree {
    private static final Comparator<Node> BY_NAME = Comparator.comparing(Node::name, NaturalOrder::compare);

    private final Shape shape;
    private final List<Node> switches;

    /** A union-find forest over switch indexes: the switches that reach each other below the level at hand. */
    private final int[] joined;

    /**
     * A switch for Slurm. It has hosts or children, never both.
     *
     * @param namesake a switch of the fabric that it stands for
     */
    record Branch(Node namesake, List<Host> hosts, List<Branch> children) {}

    private SlurmTree(Fabric fabric, Shape shape, Shape.Part part) {
        this.shape = shape;
        this.switches = part.switches().stream().sorted(BY_NAME).toList();
        this.joined = IntStream.range(0, fabric.switches().size()).toArray();
    }

    /** Returns the root, or nothing if none of the hosts hangs on a switch of this part. */
    static Optional<Branch> of(Fabric fabric, Shape shape, Shape.Part part, Map<Node, Set<Host>> hostsBySwitch) {
        SlurmTree tree = new SlurmTree(fabric, shape, part);
        List<Branch> tops = tree.leaves(hostsBySwitch);
        for (int level = 2; tops.size() > 1; level++) {
            tree.joinUpTo(level);
            tops = tree.gather(tops, level);
        }
        return tops.stream().findFirst();
    }

    static Map<Node, Set<Host>> hostsBySwitch(List<Host> hosts) {
        Map<Node, Set<Host>> bySwitch = new HashMap<>();
        for (Host host : hosts) {
            for (Port port : host.linkedPorts()) {
                bySwitch.computeIfAbsent(port.peer().node(), _ -> new LinkedHashSet<>())
                        .add(host);
            }
        }
        return bySwitch;
    }

    /** The fullest switches take their hosts first, so that of several rails one stands for all. */
    private List<Branch> leaves(Map<Node, Set<Host>> hostsBySwitch) {
        List<Node> fullestFirst = new ArrayList<>(switches);
        fullestFirst.sort(Comparator.comparingInt(shape::level)
                .thenComparingInt(
                        node -> -hostsBySwitch.getOrDefault(node, Set.of()).size()));
        Map<Host, Node> homes = new HashMap<>();
        List<Branch> leaves = new ArrayList<>();
        for (Node node : fullestFirst) {
            Set<Host> attached = hostsBySwitch.getOrDefault(node, Set.of());
            List<Host> homeless =
                    attached.stream().filter(host -> !homes.containsKey(host)).toList();
            joinWithOtherRail(node, attached, homes);
            homeless.forEach(host -> homes.put(host, node));
            if (!homeless.isEmpty()) {
                leaves.add(new Branch(node, homeless, List.of()));
            }
        }
        leaves.sort(Comparator.comparing(Branch::namesake, BY_NAME));
        return leaves;
    }

    /** A leaf most of whose hosts are at home on one other is that one's twin, and what it reaches is close to both. */
    private void joinWithOtherRail(Node node, Set<Host> attached, Map<Host, Node> homes) {
        Map<Node, Integer> shared = new HashMap<>();
        for (Host host : attached) {
            Node home = homes.get(host);
            if (home != null && shape.level(node) == 1 && 2 * shared.merge(home, 1, Integer::sum) > attached.size()) {
                join(node, home);
            }
        }
    }

    private void joinUpTo(int level) {
        for (Node node : switches) {
            for (Port port : node.linkedPorts()) {
                Node peer = port.peer().node();
                if (peer.isSwitch() && Math.max(shape.level(node), shape.level(peer)) <= level) {
                    join(node, peer);
                }
            }
        }
    }

    /** Puts the branches that have become joined under one parent. */
    private List<Branch> gather(List<Branch> tops, int level) {
        Map<Integer, List<Branch>> groups = new LinkedHashMap<>();
        for (Branch top : tops) {
            groups.computeIfAbsent(find(top.namesake()), _ -> new ArrayList<>()).add(top);
        }
        Map<Integer, Node> namesakes = new HashMap<>();
        for (Node node : switches) {
            if (shape.level(node) == level) {
                namesakes.putIfAbsent(find(node), node);
            }
        }
        List<Branch> gathered = new ArrayList<>();
        groups.forEach((group, members) -> {
            Branch first = members.getFirst();
            Node namesake = namesakes.getOrDefault(group, first.namesake());
            gathered.add(members.size() == 1 ? first : new Branch(namesake, List.of(), members));
        });
        return gathered;
    }

    private void join(Node a, Node b) {
        joined[find(a)] = find(b);
    }

    private int find(Node node) {
        int index = node.switchIndex();
        while (joined[index] != index) {
            joined[index] = joined[joined[index]];
            index = joined[index];
        }
        return index;
    }
}
