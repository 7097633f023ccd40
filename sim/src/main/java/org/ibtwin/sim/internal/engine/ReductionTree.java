package org.ibtwin.sim.internal.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.internal.PortState;

/** The shortest ways from some adapter ports to a switch in their midst, over the links that work now. */
public final class ReductionTree {
    /** How many packets a rank may have sent whose sums it has not got. It bounds what a switch must hold. */
    public static final int WINDOW = 256;

    private static final int SAMPLED_LEAVES = 16;
    private static final int TRIED_ROOTS = 16;

    private final List<Port> members;
    private final Map<Node, Port> towardsRoot;

    /** A reduction cannot span the parts of a split fabric. */
    public static final class NoTreeException extends InputException {
        private static final long serialVersionUID = 1;

        private NoTreeException(Port member) {
            super("an in-switch reduction needs switches between all its ranks, and none lead to " + member);
        }
    }

    private ReductionTree(List<Port> members, Subnet subnet, Node root, ToDoubleFunction<Link> gbps) {
        this.members = members;
        this.towardsRoot = search(root, subnet, gbps).ways();
        for (Port member : members) {
            if (!towardsRoot.containsKey(member.peer().node())) {
                throw new NoTreeException(member);
            }
        }
    }

    /** Takes a tree whose slowest link is as fast as can be found, where it gets an equal share beside the other trees. */
    static ReductionTree of(List<Port> members, Subnet subnet, List<ReductionTree> others) {
        Map<Link, Integer> sharers = new HashMap<>();
        others.forEach(other -> other.uplinks().forEach(up -> sharers.merge(up.link(), 1, Integer::sum)));
        ToDoubleFunction<Link> shareGbps = link -> subnet.rate(link).dataGbps() / (1 + sharers.getOrDefault(link, 0));
        List<Node> centres = centresOf(
                members.stream().map(port -> port.peer().node()).distinct().toList(), subnet);
        Iterator<Node> roots = spreadOver(centres, others.size()).iterator();
        double wantedGbps = least(members, shareGbps);
        ReductionTree best = new ReductionTree(members, subnet, roots.next(), shareGbps);
        while (roots.hasNext() && least(best.uplinks(), shareGbps) < wantedGbps) {
            ReductionTree other = new ReductionTree(members, subnet, roots.next(), shareGbps);
            best = least(other.uplinks(), shareGbps) > least(best.uplinks(), shareGbps) ? other : best;
        }
        return best;
    }

    public List<Port> members() {
        return members;
    }

    /** Returns the ports by which a member's data leaves on its way to the root, its own first. */
    public List<Port> wayUp(Port member) {
        List<Port> way = new ArrayList<>();
        for (Port up = member;
                up.number() != 0;
                up = Objects.requireNonNull(towardsRoot.get(up.peer().node()))) {
            way.add(up);
        }
        return way;
    }

    /** Returns the lower end of each link of the tree. */
    public List<Port> uplinks() {
        return members.stream()
                .flatMap(member -> wayUp(member).stream())
                .distinct()
                .toList();
    }

    private static double least(List<Port> ports, ToDoubleFunction<Link> gbps) {
        return ports.stream().map(Port::link).mapToDouble(gbps).min().orElseThrow();
    }

    /** Goes to the start, the middle, the quarters and so on, since roots that are close in the list share links. */
    private static List<Node> spreadOver(List<Node> roots, int firstTurn) {
        return IntStream.iterate(firstTurn, turn -> turn + 1)
                .map(turn -> (int) ((Integer.toUnsignedLong(Integer.reverse(turn)) * roots.size()) >>> Integer.SIZE))
                .distinct()
                .limit(Math.min(TRIED_ROOTS, roots.size()))
                .mapToObj(roots::get)
                .toList();
    }

    /** Returns the switches that are nearest to the farthest of a sample of leaves. */
    private static List<Node> centresOf(List<Node> leaves, Subnet subnet) {
        Map<Node, Integer> farthest =
                new LinkedHashMap<>(search(leaves.getFirst(), subnet, _ -> 1).hops());
        for (int i = leaves.size() - 1; i > 0; i -= Math.ceilDiv(leaves.size(), SAMPLED_LEAVES)) {
            Map<Node, Integer> hops = search(leaves.get(i), subnet, _ -> 1).hops();
            farthest.replaceAll((node, most) -> Math.max(most, hops.getOrDefault(node, 0)));
        }
        int least = farthest.values().stream().mapToInt(hops -> hops).min().orElse(0);
        farthest.values().removeIf(hops -> hops > least);
        return farthest.isEmpty() ? List.of(leaves.getFirst()) : List.copyOf(farthest.keySet());
    }

    /** For each switch that working links reach: its port towards the origin, whose own is port 0, and its distance. */
    private record Search(Map<Node, Port> ways, Map<Node, Integer> hops) {}

    private static Search search(Node origin, Subnet subnet, ToDoubleFunction<Link> gbps) {
        Search found = new Search(new HashMap<>(), new LinkedHashMap<>());
        Queue<Port> queue = new ArrayDeque<>(origin.isSwitch() ? List.of(origin.port(0)) : List.of());
        while (!queue.isEmpty()) {
            Port way = queue.remove();
            if (way.node().isSwitch() && found.ways().putIfAbsent(way.node(), way) == null) {
                found.hops()
                        .put(
                                way.node(),
                                way.number() == 0
                                        ? 0
                                        : found.hops().getOrDefault(way.peer().node(), 0) + 1);
                way.node().linkedPorts().stream()
                        .filter(port -> subnet.state(port) == PortState.ACTIVE)
                        .sorted(Comparator.comparingDouble(port -> -gbps.applyAsDouble(port.link())))
                        .forEach(port -> queue.add(port.peer()));
            }
        }
        return found;
    }
}
