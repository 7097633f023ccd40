package org.ibtwin.app.internal.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.ibtwin.app.internal.layout.Layout.Place;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Shape;

/** Puts each node that is no switch by the first switch that it is cabled to, in the order of that one's ports. */
final class EndNodes {
    private static final double HOSTS_PER_UNIT = 8;
    /** How much of a leaf's room the hosts of the fullest one take. */
    private static final double ROW_SHARE = 0.86;
    /** How far hosts hang below a switch that is no leaf. */
    private static final double DROP = 0.33;

    private static final double RING_RADIUS = 0.36;
    private static final double MOST_RING_ROOM = 0.16;

    private final Fabric fabric;
    private final Board board;
    private final Map<Node, List<Node>> bySwitch = new HashMap<>();
    private final int mostHosts;

    EndNodes(Fabric fabric, Board board) {
        this.fabric = fabric;
        this.board = board;
        for (Node hub : fabric.switches()) {
            bySwitch.put(
                    hub,
                    peersOf(hub).stream()
                            .filter(node -> !node.isSwitch() && hub.equals(firstSwitchOf(node)))
                            .toList());
        }
        mostHosts =
                fabric.switches().stream().mapToInt(hub -> hostsOf(hub).size()).reduce(1, Math::max);
    }

    /** Returns the room that a leaf needs for the hosts below it. */
    double leafWidth() {
        return Math.max(1, mostHosts / HOSTS_PER_UNIT);
    }

    /** Returns the switches and all that was put by them. */
    List<Node> hangBelow(List<Node> switches, Shape shape) {
        return place(switches, (hub, hosts) -> {
            Place above = board.placeOf(hub);
            boolean onLeaf = shape.level(hub) == 1;
            double width = onLeaf ? above.room() : Math.min(above.room(), leafWidth());
            board.putInRow(hosts, above.x(), onLeaf ? Tiers.HOSTS_Y : above.y() + DROP, ROW_SHARE * width / mostHosts);
        });
    }

    /** Likewise, but round each switch. */
    List<Node> ring(List<Node> switches) {
        double room = Math.min(MOST_RING_ROOM, Math.TAU * RING_RADIUS / mostHosts);
        return place(switches, (hub, hosts) -> {
            Place middle = board.placeOf(hub);
            board.putInCircle(hosts, middle.x(), middle.y(), RING_RADIUS, room);
        });
    }

    /** Puts in a row those that no switch leads to, each beside what it is cabled to, and returns them. */
    List<Node> lineUpLoose() {
        Set<Node> loose = new LinkedHashSet<>();
        for (Node node : fabric.nodes()) {
            if (!board.has(node)) {
                loose.add(node);
                peersOf(node).stream().filter(peer -> !board.has(peer)).forEach(loose::add);
            }
        }
        List<Node> row = List.copyOf(loose);
        board.putInRow(row, 0, Tiers.HOSTS_Y, 2 / HOSTS_PER_UNIT);
        return row;
    }

    private List<Node> place(List<Node> switches, BiConsumer<Node, List<Node>> placeHosts) {
        List<Node> placed = new ArrayList<>(switches);
        for (Node hub : switches) {
            List<Node> ends = bySwitch.getOrDefault(hub, List.of());
            // Aggregation nodes are inside their switch, and stay there.
            ends.forEach(node -> board.put(node, board.placeOf(hub)));
            placeHosts.accept(hub, hostsOf(hub));
            placed.addAll(ends);
        }
        return placed;
    }

    private List<Node> hostsOf(Node hub) {
        return bySwitch.getOrDefault(hub, List.of()).stream()
                .filter(node -> node.kind() != NodeKind.AGGREGATION_NODE)
                .toList();
    }

    private static Node firstSwitchOf(Node node) {
        return peersOf(node).stream().filter(Node::isSwitch).findFirst().orElseThrow();
    }

    private static List<Node> peersOf(Node node) {
        return node.linkedPorts().stream()
                .map(port -> port.peer().node())
                .distinct()
                .toList();
    }
}
