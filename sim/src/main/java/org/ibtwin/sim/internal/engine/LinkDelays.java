package org.ibtwin.sim.internal.engine;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.phy.LinkPhys;

/** What each direction of each link takes: its cable, its PHYs, and the pipeline of the node behind it. */
public final class LinkDelays {
    private final long[] flightPsByLink;
    private final long[] latencyPsBySwitch;
    private final long adapterLatencyPs;

    public LinkDelays(Fabric fabric, LinkPhys phys, SimulationSettings settings) {
        flightPsByLink = fabric.links().stream()
                .mapToLong(link -> phys.of(link).flightPs())
                .toArray();
        latencyPsBySwitch =
                fabric.switches().stream().mapToLong(settings::switchLatencyPs).toArray();
        adapterLatencyPs = settings.adapterLatencyPs();
    }

    /** Returns the time from a bit leaving this port until the far node can act on it. */
    public long fromPs(Port port) {
        Node far = port.peer().node();
        long pipelinePs = far.isSwitch() ? latencyPsBySwitch[far.switchIndex()] : adapterLatencyPs;
        return flightPsByLink[port.link().index()] + pipelinePs;
    }

    /** Returns that time there and back. */
    public long roundTripPs(Port port) {
        return fromPs(port) + fromPs(port.peer());
    }
}
