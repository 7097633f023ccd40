package org.ibtwin.sim.internal;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Heap;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.LiveNetwork;
import org.ibtwin.sim.internal.engine.TrafficEngine;
import org.ibtwin.sim.internal.flow.FlowNetwork;

/** Starts the engine that the settings name. */
public final class TrafficEngines {
    /** Either engine takes over 800 bytes for the two ports of a link, before any traffic. */
    private static final int LEAST_LINK_BYTES = 600;

    private TrafficEngines() {}

    /** Refuses a run that has no room for its ports and for the engine's own copy of the tables. */
    public static void requireMemory(Routes routes, SimulationSettings settings) {
        Fabric fabric = routes.fabric();
        Heap.require(
                (long) routes.tables().topLid() * fabric.switches().size()
                        + (long) LEAST_LINK_BYTES * fabric.links().size(),
                "a run on this fabric",
                settings.engine() == SimulationEngine.PACKET ? ", or try --engine flow, which holds no packets" : "");
    }

    /** Traffic may use the service levels below {@code lanes}. */
    public static TrafficEngine open(Subnet subnet, int lanes, SimulationSettings settings) {
        return switch (settings.engine()) {
            case PACKET -> new LiveNetwork(subnet, lanes, settings);
            case FLOW -> new FlowNetwork(subnet, settings);
        };
    }
}
