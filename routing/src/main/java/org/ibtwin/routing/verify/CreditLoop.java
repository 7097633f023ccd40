package org.ibtwin.routing.verify;

import java.util.List;
import org.ibtwin.fabric.Port;

/**
 * A cycle of ports on one virtual lane, in which each can wait for the credits of the next: under load, a deadlock.
 *
 * @param amongHosts whether paths between hosts close it alone. If not, no such cycle exists on this lane, and it takes
 *     paths to or from switches, aggregation nodes or routers.
 */
public record CreditLoop(int virtualLane, boolean amongHosts, List<Dependency> dependencies) {
    /** Packets of {@code cause} leave a switch by {@code port}, and the next switch by the next dependency's port. */
    public record Dependency(Port port, Flow cause) {}

    public CreditLoop {
        dependencies = List.copyOf(dependencies);
    }

    public List<Port> ports() {
        return dependencies.stream().map(Dependency::port).toList();
    }
}
