package org.ibtwin.twin.internal.emulation;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.ManagementPlane;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.internal.PortState;

/** All that an {@link Emulation} simulates: the subnet, its manager and its traffic. It is for one thread. */
public final class LiveTwin implements AutoCloseable {
    /** A manager of the user's does not say when it is done, so its silence must. */
    private static final Duration MANAGERS_REST = Duration.ofMillis(250);

    private final Fabric fabric;
    private final NodeLookup lookup;
    private final Port host;
    private final Subnet subnet;
    private final ManagementPlane plane;
    private final ToolPorts toolPorts;
    private final Faults faults;

    LiveTwin(Fabric fabric, EmulationOptions options, ToolProcesses tools, Consumer<Notice> notices) {
        this.fabric = fabric;
        lookup = NodeLookup.of(fabric);
        host = options.host().map(name -> Places.named(lookup, name)).orElseGet(() -> Places.first(fabric));
        subnet = Subnet.unconfigured(fabric);
        plane = new ManagementPlane(subnet);
        toolPorts = new ToolPorts(plane, lookup, host, tools, notices);
        faults = new Faults(subnet, lookup);
    }

    public NodeLookup lookup() {
        return lookup;
    }

    public Faults faults() {
        return faults;
    }

    /** Tells whether the managers have caught up with all changes that they can see. */
    public boolean isSettled() {
        List<Port> origins =
                managers().stream().map(EmulationStatus.Manager::port).toList();
        return toolPorts.haveManagersRestedFor(MANAGERS_REST)
                && new Reach(subnet, origins.isEmpty() ? List.of(host) : origins).isConfigured();
    }

    @Override
    public void close() {}

    ToolPorts toolPorts() {
        return toolPorts;
    }

    long nowPs() {
        return plane.nowPs();
    }

    long nextEventPs() {
        return plane.nextEventPs();
    }

    /** Moves towards a time, and stops short of it if there is much to do. */
    void advance(long untilPs) {
        plane.runUntil(untilPs);
    }

    EmulationStatus status(int tools, long droppedDatagrams) {
        long activeLinks = fabric.links().stream()
                .filter(link ->
                        subnet.state(link.a()) == PortState.ACTIVE && subnet.state(link.b()) == PortState.ACTIVE)
                .count();
        return new EmulationStatus(
                nowPs(),
                host,
                managers(),
                isSettled(),
                fabric.links().size(),
                (int) activeLinks,
                faults.pulledCables(),
                faults.failedSwitches(),
                List.of(),
                java.util.Optional.empty(),
                tools,
                droppedDatagrams);
    }

    private List<EmulationStatus.Manager> managers() {
        return toolPorts.managers();
    }
}
