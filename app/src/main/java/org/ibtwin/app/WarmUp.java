package org.ibtwin.app;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.Simulation;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.workload.Workloads;

/**
 * A little traffic, which has the JIT compile the packet engine. What has never run is not inlined, so it takes all the
 * usual paths: two switches on a shard each, whose hosts queue for the one cable between them.
 */
final class WarmUp {
    private static final int HOSTS_PER_SWITCH = 2;
    private static final int HOSTS = 2 * HOSTS_PER_SWITCH;
    private static final int TRUNK_PORT = HOSTS_PER_SWITCH + 1;

    /** Enough packets to pass the thresholds that the launcher sets for the engine's hot methods. */
    private static final int MESSAGE_BYTES = 1_000_000;

    private WarmUp() {}

    static SimulationResult run() {
        Fabric fabric = fabric();
        ForwardingTables.Builder tables = ForwardingTables.builder(fabric);
        for (int host = 0; host < HOSTS; host++) {
            int home = host / HOSTS_PER_SWITCH;
            tables.set(home, lidOf(host), portOf(host)).set(1 - home, lidOf(host), TRUNK_PORT);
        }
        return Simulation.run(
                Routes.onOneLane(tables.build()),
                fabric.hostPorts(),
                Workloads.shift(HOSTS, MESSAGE_BYTES, HOSTS_PER_SWITCH),
                SimulationSettings.defaults().withAckEvery(1).withThreads(2));
    }

    private static Fabric fabric() {
        LinkRate rate = LinkRate.parse("4xNDR");
        FabricBuilder fabric = Fabric.builder();
        NodeBuilder left = fabric.addNode(NodeKind.SWITCH, HOSTS + 1, "left", TRUNK_PORT);
        NodeBuilder right = fabric.addNode(NodeKind.SWITCH, HOSTS + 2, "right", TRUNK_PORT);
        fabric.connect(left, TRUNK_PORT, right, TRUNK_PORT, rate);
        for (int host = 0; host < HOSTS; host++) {
            NodeBuilder adapter = fabric.addNode(NodeKind.ADAPTER, host + 1, "host" + host, 1);
            fabric.connect(
                    adapter.lid(1, lidOf(host), 0), 1, host < HOSTS_PER_SWITCH ? left : right, portOf(host), rate);
        }
        return LidAssignment.complete(fabric.build()).fabric();
    }

    private static int lidOf(int host) {
        return host + 1;
    }

    private static int portOf(int host) {
        return host % HOSTS_PER_SWITCH + 1;
    }
}
