package org.ibtwin.sim;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.internal.ConnectionMatrix;
import org.ibtwin.workload.internal.Flow;

/** What the engine's tests share: round figures, and routes that owe nothing to the routing engines. */
final class Rig {
    static final long HOST_PS = 250_000;
    static final long ADAPTER_PS = 70_000;
    static final long SWITCH_PS = 110_000;

    /** Three metres at 5 ns each, and 30 ns of PHY. */
    static final long LINK_PS = 45_000;

    static final SimulationSettings SETTINGS = SimulationSettings.defaults()
            .withHostLatencyPs(HOST_PS)
            .withAdapterLatencyPs(ADAPTER_PS)
            .withSwitchLatencyPs(SWITCH_PS)
            .withPhyLatencyPs(30_000)
            .withCableLengths(CableLengths.of(3));

    private Rig() {}

    static SimulationResult run(Fabric fabric, Flow... flows) {
        return run(alongOneTree(fabric), SETTINGS, flows);
    }

    static SimulationResult run(Routes routes, SimulationSettings settings, Flow... flows) {
        int ranks = routes.fabric().hostPorts().size();
        return run(routes, settings, new ConnectionMatrix(ranks, List.of(flows), List.of()));
    }

    static SimulationResult run(Routes routes, SimulationSettings settings, Workload workload) {
        return Simulation.run(routes, routes.fabric().hostPorts(), workload, settings);
    }

    static Flow flow(int source, int destination, long bytes) {
        return Flow.at(0, source, destination, bytes);
    }

    /** Keeps all traffic on one spanning tree, where no credit loop can form. */
    static Routes alongOneTree(Fabric fabric) {
        boolean[] onTree = new boolean[fabric.links().size()];
        for (Port back : search(fabric.hostPorts().getFirst(), fabric, null)) {
            onTree[back.link().index()] = true;
        }
        return Routes.onOneLane(tables(fabric, onTree).build());
    }

    /** Shortest paths, spread a little by destination. On a fat tree they are free of credit loops. */
    static Routes shortest(Fabric fabric) {
        return Routes.onOneLane(tables(fabric, null).build());
    }

    static ForwardingTables.Builder tables(Fabric fabric, boolean[] usable) {
        ForwardingTables.Builder tables = ForwardingTables.builder(fabric);
        for (Port host : fabric.hostPorts()) {
            search(host, fabric, usable)
                    .forEach(back -> tables.set(back.node().switchIndex(), host.lid(), back.number()));
        }
        return tables;
    }

    static PortTraffic traffic(SimulationResult result, Port port) {
        return result.ports().stream()
                .filter(traffic -> traffic.port().equals(port))
                .findFirst()
                .orElseThrow();
    }

    /** Searches breadth first from a host, and returns for each switch its port back toward that host. */
    private static List<Port> search(Port host, Fabric fabric, boolean[] usable) {
        List<Port> found = new ArrayList<>();
        boolean[] seen = new boolean[fabric.nodes().size()];
        Deque<Port> queue = new ArrayDeque<>(List.of(host.peer()));
        while (!queue.isEmpty()) {
            Port back = queue.remove();
            if (back.node().isSwitch() && !seen[back.node().index()]) {
                seen[back.node().index()] = true;
                found.add(back);
                List<Port> ports = new ArrayList<>(back.node().linkedPorts());
                Collections.rotate(ports, host.lid());
                ports.removeIf(port -> usable != null && !usable[port.link().index()]);
                ports.forEach(port -> queue.add(port.peer()));
            }
        }
        return found;
    }
}
