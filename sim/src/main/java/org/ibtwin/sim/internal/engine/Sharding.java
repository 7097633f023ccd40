package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;

/** Deals the units of a fabric out to threads. This decides how fast a run is, and never its result. */
final class Sharding {
    private final int shardCount;
    private final int[] shardOfSwitch;
    private final List<List<List<Port>>> unitsByShard = new ArrayList<>();

    private Sharding(Fabric fabric, int shardCount) {
        this.shardCount = shardCount;
        this.shardOfSwitch = new int[fabric.switches().size()];
        for (int shard = 0; shard < shardCount; shard++) {
            unitsByShard.add(new ArrayList<>());
        }
    }

    /** Returns the units of each shard, a unit being the cabled ports of a switch or of a host. */
    static List<List<List<Port>>> deal(Fabric fabric, int shardCount) {
        Sharding sharding = new Sharding(fabric, shardCount);
        // Leaves and the switches above them carry different loads, so each shard gets its share of both.
        sharding.dealEvenly(fabric.switches().stream().filter(Sharding::hasHost).toList());
        sharding.dealEvenly(
                fabric.switches().stream().filter(node -> !hasHost(node)).toList());
        Stream.concat(
                        fabric.hosts().stream().map(Host::linkedPorts),
                        fabric.nodes().stream()
                                .filter(node -> !node.isSwitch() && node.kind() != NodeKind.ADAPTER)
                                .map(Node::linkedPorts))
                .forEach(sharding::dealBesideItsSwitch);
        return sharding.unitsByShard;
    }

    /** Cuts the list into runs with equal numbers of cables. Neighbours in a dump tend to be neighbours in the fabric. */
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
