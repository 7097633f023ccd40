package org.ibtwin.routing.internal.auto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingOptions;

/** Follows packets through routes in the plainest way, and shares no code with the engine or the verifier. */
record Paths(Routes routes) {
    private record Buffer(Port exit, int lane) {}

    static Paths of(Fabric fabric) {
        return of(fabric, 1);
    }

    static Paths of(Fabric fabric, int lanes) {
        return new Paths(Router.route(fabric, RoutingOptions.defaults().withVirtualLanes(lanes))
                .routes());
    }

    /** Returns the ports by which a packet leaves one switch for another, and fails unless it arrives. */
    List<Port> between(Port source, Port target, int lidOffset) {
        List<Port> exits = new ArrayList<>();
        Node at = switchOf(source);
        while (exits.size() <= routes.fabric().switches().size()) {
            Port exit = at.port(routes.tables().port(at.switchIndex(), target.lid() + lidOffset));
            Port next = exit.number() == 0 ? exit : exit.peer();
            if (next.equals(target)) {
                return exits;
            }
            exits.add(exit);
            at = next.node();
        }
        throw new AssertionError("packets from " + source + " never reach " + target);
    }

    /** Checks all LIDs of all end ports that cables join. */
    void assertDeliveredWithoutCreditLoop() {
        Map<Buffer, Set<Buffer>> waitsFor = new HashMap<>();
        List<Port> endPorts = routes.fabric().endPorts().stream()
                .filter(port -> switchOf(port).isSwitch())
                .toList();
        for (Port source : endPorts) {
            Set<Node> reachable = hopsFrom(source).keySet();
            for (Port target : endPorts) {
                for (int offset = 0; offset < target.lidCount() && reachable.contains(switchOf(target)); offset++) {
                    addWaits(waitsFor, source, target, offset);
                }
            }
        }
        boolean drained = true;
        while (drained) {
            drained = waitsFor.values().removeIf(next -> next.stream().noneMatch(waitsFor::containsKey));
        }
        assertThat(waitsFor).as("buffers that wait for each other").isEmpty();
    }

    /** Returns how many ordered pairs of hosts take more hops than the cabling needs. */
    int detours() {
        int detours = 0;
        List<Port> hosts = routes.fabric().hostPorts();
        for (Port source : hosts) {
            Map<Node, Integer> hops = hopsFrom(source);
            for (Port target : hosts) {
                detours += between(source, target, 0).size() > hops.get(switchOf(target)) ? 1 : 0;
            }
        }
        return detours;
    }

    /** Returns the host pairs on each channel that has any. */
    Map<Port, Integer> loads(int lidOffset) {
        Map<Port, Integer> loads = new HashMap<>();
        List<Port> hosts = routes.fabric().hostPorts();
        for (Port source : hosts) {
            for (Port target : hosts) {
                between(source, target, lidOffset).forEach(exit -> loads.merge(exit, 1, Integer::sum));
            }
        }
        return loads;
    }

    private void addWaits(Map<Buffer, Set<Buffer>> waitsFor, Port source, Port target, int lidOffset) {
        int lane = routes.serviceLevels().of(source, target.lid() + lidOffset);
        if (lane < 0 || lane >= routes.virtualLanes()) {
            throw new AssertionError("lane " + lane + " from " + source + " to " + target);
        }
        List<Port> exits = between(source, target, lidOffset);
        for (int i = 1; i < exits.size(); i++) {
            waitsFor.computeIfAbsent(new Buffer(exits.get(i - 1), lane), _ -> new HashSet<>())
                    .add(new Buffer(exits.get(i), lane));
        }
    }

    private static Map<Node, Integer> hopsFrom(Port source) {
        Map<Node, Integer> hops = new HashMap<>(Map.of(switchOf(source), 0));
        Deque<Node> queue = new ArrayDeque<>(hops.keySet());
        while (!queue.isEmpty()) {
            Node at = queue.remove();
            for (Port port : at.linkedPorts()) {
                Node next = port.peer().node();
                if (next.isSwitch() && hops.putIfAbsent(next, hops.get(at) + 1) == null) {
                    queue.add(next);
                }
            }
        }
        return hops;
    }

    private static Node switchOf(Port endPort) {
        return endPort.node().isSwitch() ? endPort.node() : endPort.peer().node();
    }
}
