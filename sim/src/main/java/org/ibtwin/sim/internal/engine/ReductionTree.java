package org.ibtwin.sim.internal.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.ibtwin.fabric.InputException;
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

    private final Subnet subnet;
    private final List<Port> members;
    private final Map<Node, Port> towardsRoot;

    /** A reduction cannot span the parts of a split fabric. */
    public static final class NoTreeException extends InputException {
        private static final long serialVersionUID = 1;

        private NoTreeException(Port member) {
            super("an in-switch reduction needs switches between all its ranks, and none lead to " + member);
        }
    }

    private ReductionTree(List<Port> members, Subnet subnet, List<Node> roots, int turn) {
        this.subnet = subnet;
        this.members = members;
        this.towardsRoot = search(spreadOver(roots, turn), subnet).ways();
        towardsRoot.replaceAll((_, way) -> way.number() == 0 ? way : amongParallel(way, turn, roots.size()));
        for (Port member : members) {
            if (!towardsRoot.containsKey(member.peer().node())) {
                throw new NoTreeException(member);
            }
        }
    }

    /** Takes a tree whose slowest link is as fast as can be found. Trees of different numbers start from roots far apart. */
    public static ReductionTree of(List<Port> members, Subnet subnet, int number) {
        List<Node> roots = centresOf(
                members.stream().map(port -> port.peer().node()).distinct().toList(), subnet);
        double wantedGbps = leastGbps(members, subnet);
        ReductionTree best = new ReductionTree(members, subnet, roots, number);
        for (int tried = 1; tried < TRIED_ROOTS && best.gbps() < wantedGbps; tried++) {
            ReductionTree other = new ReductionTree(members, subnet, roots, number + tried);
            best = other.gbps() > best.gbps() ? other : best;
        }
        return best;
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

    /** Trees take different cables where there are several, whether they have the same root or not. */
    private Port amongParallel(Port way, int turn, int roots) {
        List<Port> alike = way.node().linkedPorts().stream()
                .filter(port -> port.peer().node().equals(way.peer().node())
                        && subnet.state(port) == PortState.ACTIVE
                        && subnet.rate(port.link()).equals(subnet.rate(way.link())))
                .toList();
        int shift = turn / roots + turn % roots * Math.ceilDiv(alike.size(), roots);
        return alike.get((alike.indexOf(way) + shift) % alike.size());
    }

    private double gbps() {
        return leastGbps(uplinks(), subnet);
    }

    private static double leastGbps(List<Port> ports, Subnet subnet) {
        return ports.stream()
                .mapToDouble(port -> subnet.rate(port.link()).dataGbps())
                .min()
                .orElseThrow();
    }

    /** Goes to the start, the middle, the quarters and so on, since roots that are close in the list share links. */
    private static Node spreadOver(List<Node> roots, int turn) {
        return roots.get((int) ((Integer.toUnsignedLong(Integer.reverse(turn)) * roots.size()) >>> Integer.SIZE));
    }

    /** Returns the switches that are nearest to the farthest of a sample of leaves. */
    private static List<Node> centresOf(List<Node> leaves, Subnet subnet) {
        Map<Node, Integer> farthest =
                new LinkedHashMap<>(search(leaves.getFirst(), subnet).hops());
        for (int i = leaves.size() - 1; i > 0; i -= Math.ceilDiv(leaves.size(), SAMPLED_LEAVES)) {
            Map<Node, Integer> hops = search(leaves.get(i), subnet).hops();
            farthest.replaceAll((node, most) -> Math.max(most, hops.getOrDefault(node, 0)));
        }
        int least = farthest.values().stream().mapToInt(hops -> hops).min().orElse(0);
        farthest.values().removeIf(hops -> hops > least);
        return farthest.isEmpty() ? List.of(leaves.getFirst()) : List.copyOf(farthest.keySet());
    }

    /** For each switch that working links reach: its port towards the origin, whose own is port 0, and its distance. */
    private record Search(Map<Node, Port> ways, Map<Node, Integer> hops) {}

    private static Search search(Node origin, Subnet subnet) {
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
                        .sorted(Comparator.comparingDouble(
                                port -> -subnet.rate(port.link()).dataGbps()))
                        .forEach(port -> queue.add(port.peer()));
            }
        }
        return found;
    }
}
