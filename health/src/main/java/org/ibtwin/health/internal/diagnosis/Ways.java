package org.ibtwin.health.internal.diagnosis;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;

/** Where packets can go: by the tables if they are known, and else by any shortest way that the cables allow. */
final class Ways {
    private final Optional<ForwardingTables> tables;
    private final Map<Port, List<Port>> exits = new HashMap<>();

    Ways(Optional<ForwardingTables> tables) {
        this.tables = tables;
    }

    boolean areExact() {
        return tables.isPresent();
    }

    /** Returns the ports by which a packet that came in here may leave. */
    List<Port> exitsAfter(Port in) {
        return exits.computeIfAbsent(in, this::findExits);
    }

    private List<Port> findExits(Port in) {
        if (!in.node().isSwitch()) {
            return List.of();
        }
        List<Port> others =
                in.node().linkedPorts().stream().filter(out -> !out.equals(in)).toList();
        if (!hasTable(in.node()) || !in.isLinked() || !in.peer().node().isSwitch()) {
            return others;
        }
        ForwardingTables known = tables.orElseThrow();
        BitSet used = new BitSet();
        for (int lid = 1; lid <= known.topLid(); lid++) {
            if (known.port(in.peer().node().switchIndex(), lid) == in.peer().number()) {
                used.set(known.port(in.node().switchIndex(), lid));
            }
        }
        return others.stream().filter(out -> used.get(out.number())).toList();
    }

    /** Returns the links that traffic among these host ports may take, in either direction. */
    Set<Link> among(List<Port> hostPorts) {
        List<Port> cabled = hostPorts.stream().filter(Port::isLinked).toList();
        Set<Link> links = cabled.stream().map(Port::link).collect(Collectors.toCollection(LinkedHashSet::new));
        List<Node> leaves = cabled.stream()
                .map(port -> port.peer().node())
                .filter(Node::isSwitch)
                .distinct()
                .toList();
        if (leaves.stream().allMatch(this::hasTable)) {
            for (Port to : cabled) {
                IntStream.range(to.lid(), to.lid() + to.lidCount())
                        .forEach(lid -> follow(leaves, node -> exitFor(node, lid), links));
            }
        } else {
            for (Node to : leaves) {
                Map<Node, Integer> hops = hopsTo(to);
                follow(leaves, node -> exitsToward(node, hops), links);
            }
        }
        return links;
    }

    private static void follow(List<Node> starts, Function<Node, List<Port>> choice, Set<Link> links) {
        Set<Node> reached = new HashSet<>(starts);
        Deque<Node> open = new ArrayDeque<>(starts);
        while (!open.isEmpty()) {
            for (Port out : choice.apply(open.remove())) {
                links.add(out.link());
                if (out.link().joinsSwitches() && reached.add(out.peer().node())) {
                    open.add(out.peer().node());
                }
            }
        }
    }

    private List<Port> exitFor(Node node, int lid) {
        ForwardingTables known = tables.orElseThrow();
        int number = lid <= known.topLid() ? known.port(node.switchIndex(), lid) : ForwardingTables.NO_ROUTE;
        return node.hasPort(number) && node.port(number).isLinked() ? List.of(node.port(number)) : List.of();
    }

    private static List<Port> exitsToward(Node node, Map<Node, Integer> hops) {
        int here = hops.getOrDefault(node, 0);
        return node.linkedPorts().stream()
                .filter(out -> hops.getOrDefault(out.peer().node(), here) < here)
                .toList();
    }

    private static Map<Node, Integer> hopsTo(Node target) {
        Map<Node, Integer> hops = new HashMap<>(Map.of(target, 0));
        Deque<Node> open = new ArrayDeque<>(List.of(target));
        while (!open.isEmpty()) {
            Node at = open.remove();
            int onward = hops.getOrDefault(at, 0) + 1;
            for (Port port : at.linkedPorts()) {
                if (port.link().joinsSwitches() && hops.putIfAbsent(port.peer().node(), onward) == null) {
                    open.add(port.peer().node());
                }
            }
        }
        return hops;
    }

    /** Nodes that only the baseline or a reading knows have none. */
    private boolean hasTable(Node node) {
        return tables.filter(known -> Evidence.has(known.fabric(), node)).isPresent();
    }
}
