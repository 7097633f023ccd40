package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;

/** Deals the units of a fabric out to shards. This decides how fast a run is, and never its result. */
final class Sharding {
    private static final int NOT_DEALT = -1;

    private final int shardCount;
    private final int[] shardOfSwitch;
    private final List<List<List<Port>>> unitsByShard = new ArrayList<>();

    private Sharding(Fabric fabric, int shardCount) {
        this.shardCount = shardCount;
        this.shardOfSwitch = new int[fabric.switches().size()];
        Arrays.fill(shardOfSwitch, NOT_DEALT);
        for (int shard = 0; shard < shardCount; shard++) {
            unitsByShard.add(new ArrayList<>());
        }
    }

    /** Returns the units of each shard, a unit being the cabled ports of a switch or of a host. */
    static List<List<List<Port>>> deal(Fabric fabric, int shardCount) {
        Sharding sharding = new Sharding(fabric, shardCount);
        sharding.dealSwitches(fabric.switches());
        Stream.concat(
                        fabric.hosts().stream().map(Host::linkedPorts),
                        fabric.nodes().stream()
                                .filter(node -> !node.isSwitch() && node.kind() != NodeKind.ADAPTER)
                                .map(Node::linkedPorts))
                .forEach(sharding::dealBesideItsSwitch);
        return sharding.unitsByShard;
    }

    /**
     * Levels carry different loads, so each shard gets its share of each. A switch goes with those below it, so that a
     * pod stays whole and few packets change shards.
     */
    private void dealSwitches(List<Node> switches) {
        List<Node> level = sorted(switches.stream().filter(Sharding::hasHost), Sharding::firstNeighbour);
        while (!level.isEmpty()) {
            dealEvenly(level);
            level = sorted(
                    level.stream()
                            .flatMap(Sharding::neighbours)
                            .filter(this::isLeft)
                            .distinct(),
                    this::meanShardBelow);
        }
        dealEvenly(switches.stream().filter(this::isLeft).toList());
    }

    private static List<Node> sorted(Stream<Node> switches, ToDoubleFunction<Node> key) {
        return switches.map(node -> Map.entry(node, key.applyAsDouble(node)))
                .sorted((a, b) -> Double.compare(a.getValue(), b.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The leaves of one pod have this in common. */
    private static int firstNeighbour(Node node) {
        return neighbours(node).mapToInt(Node::switchIndex).min().orElse(0);
    }

    private double meanShardBelow(Node node) {
        return neighbours(node)
                .mapToInt(far -> shardOfSwitch[far.switchIndex()])
                .filter(shard -> shard != NOT_DEALT)
                .average()
                .orElse(0);
    }

    private boolean isLeft(Node node) {
        return shardOfSwitch[node.switchIndex()] == NOT_DEALT;
    }

    private static Stream<Node> neighbours(Node node) {
        return node.linkedPorts().stream().map(port -> port.peer().node()).filter(Node::isSwitch);
    }

    /** Cuts the list into runs with equal numbers of cables. */
    private void dealEvenly(List<Node> switches) {
        List<List<Port>> units = switches.stream().map(Node::linkedPorts).toList();
        long cables = units.stream().mapToLong(List::size).sum();
        long dealt = 0;
        for (List<Port> unit : units) {
            if (!unit.isEmpty()) {
                int shard = (int) (dealt * shardCount / cables);
                shardOfSwitch[unit.getFirst().node().switchIndex()] = shard;
                unitsByShard.get(shard).add(unit);
                dealt += unit.size();
            }
        }
    }

    private void dealBesideItsSwitch(List<Port> ports) {
        // Only a made-up file gives one host this many ports; it is run as several.
        for (int from = 0; from < ports.size(); from += Events.MAX_PORTS) {
            Node neighbour = ports.get(from).peer().node();
            int shard = neighbour.isSwitch() ? shardOfSwitch[neighbour.switchIndex()] : 0;
            unitsByShard.get(shard).add(ports.subList(from, Math.min(ports.size(), from + Events.MAX_PORTS)));
        }
    }

    private static boolean hasHost(Node node) {
        return node.linkedPorts().stream().anyMatch(port -> port.peer().node().kind() == NodeKind.ADAPTER);
    }
}
