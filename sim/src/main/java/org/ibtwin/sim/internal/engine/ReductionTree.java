package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
    private final Map<Node, Way> towardsRoot;

    /** A reduction cannot span the parts of a split fabric. */
    public static final class NoTreeException extends InputException {
        private static final long serialVersionUID = 1;

        private NoTreeException(Port first, Port other) {
            super("an in-switch reduction needs switches between all its ranks, and none join " + first + " and "
                    + other);
        }
    }

    /** For each switch that can be reached: its port towards the origin, whose own is port 0, and what lies that way. */
    private record Way(Port port, int hops, double leastGbps) {}

    private ReductionTree(List<Port> members, Map<Node, Way> towardsRoot) {
        this.members = members;
        this.towardsRoot = towardsRoot;
    }

    /**
     * Takes a tree whose slowest link is as fast as can be found, where it gets an equal share beside the other trees. If
     * the links that work now make none, it takes dead ones too, and the job meets them as it would any fault.
     */
    static ReductionTree of(List<Port> members, Subnet subnet, List<ReductionTree> others) {
        Map<Link, Integer> sharers = new HashMap<>();
        others.forEach(other -> other.uplinks().forEach(up -> sharers.merge(up.link(), 1, Integer::sum)));
        ToDoubleFunction<Link> shareGbps = link -> subnet.rate(link).dataGbps() / (1 + sharers.getOrDefault(link, 0));
        Predicate<Port> usable = portsThatJoin(members, subnet);
        List<Node> centres = centresOf(
                members.stream().map(port -> port.peer().node()).distinct().toList(), usable);
        Iterator<Node> roots = spreadOver(centres, others.size()).iterator();
        double wantedGbps = least(members, shareGbps);
        ReductionTree best = new ReductionTree(members, search(roots.next(), usable, shareGbps));
        while (roots.hasNext() && least(best.uplinks(), shareGbps) < wantedGbps) {
            ReductionTree other = new ReductionTree(members, search(roots.next(), usable, shareGbps));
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
                up = Objects.requireNonNull(towardsRoot.get(up.peer().node())).port) {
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

    private static Predicate<Port> portsThatJoin(List<Port> members, Subnet subnet) {
        Predicate<Port> isActive = port -> subnet.state(port) == PortState.ACTIVE;
        if (memberApart(members, isActive).isEmpty()) {
            return isActive;
        }
        memberApart(members, _ -> true).ifPresent(apart -> {
            throw new NoTreeException(members.getFirst(), apart);
        });
        return _ -> true;
    }

    private static Optional<Port> memberApart(List<Port> members, Predicate<Port> usable) {
        Set<Node> reached =
                search(members.getFirst().peer().node(), usable, _ -> 1).keySet();
        return members.stream()
                .filter(member -> !reached.contains(member.peer().node()))
                .reduce((_, last) -> last);
    }

    /** Returns the switches that are nearest to the farthest of a sample of leaves, which are all joined. */
    private static List<Node> centresOf(List<Node> leaves, Predicate<Port> usable) {
        Map<Node, Integer> farthest = new LinkedHashMap<>();
        search(leaves.getFirst(), usable, _ -> 1).forEach((node, way) -> farthest.put(node, way.hops));
        for (int i = leaves.size() - 1; i > 0; i -= Math.ceilDiv(leaves.size(), SAMPLED_LEAVES)) {
            search(leaves.get(i), usable, _ -> 1).forEach((node, way) -> farthest.merge(node, way.hops, Math::max));
        }
        int least = Collections.min(farthest.values());
        farthest.values().removeIf(hops -> hops > least);
        return List.copyOf(farthest.keySet());
    }

    /** Of a switch's shortest ways to the origin, it takes the first whose slowest link is fastest. */
    private static Map<Node, Way> search(Node origin, Predicate<Port> usable, ToDoubleFunction<Link> gbps) {
        Map<Node, Way> ways = new LinkedHashMap<>();
        Map<Node, Way> front =
                origin.isSwitch() ? Map.of(origin, new Way(origin.port(0), 0, Double.MAX_VALUE)) : Map.of();
        while (!front.isEmpty()) {
            ways.putAll(front);
            Map<Node, Way> next = new LinkedHashMap<>();
            front.forEach((node, near) -> node.linkedPorts().stream()
                    .filter(port -> usable.test(port)
                            && port.link().joinsSwitches()
                            && !ways.containsKey(port.peer().node()))
                    .sorted(Comparator.comparingDouble(port -> -gbps.applyAsDouble(port.link())))
                    .map(port -> new Way(
                            port.peer(), near.hops + 1, Math.min(near.leastGbps, gbps.applyAsDouble(port.link()))))
                    .forEach(way -> next.merge(way.port.node(), way, (a, b) -> b.leastGbps > a.leastGbps ? b : a)));
            front = next;
        }
        return ways;
    }
}
