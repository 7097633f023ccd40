package org.ibtwin.sim.internal;

import java.util.HashMap;
import java.util.Map;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;

/** The service level of each path, by the routes that a manager has made last. A job asks for them when it starts. */
final class PathLevels implements Routes.ServiceLevels {
    /** A port as a manager has found it, and the levels of that manager's routes. */
    private record Source(Port port, Routes.ServiceLevels levels) {}

    private final Subnet subnet;
    private final Routes.ServiceLevels first;
    private final Map<Long, Source> byGuid = new HashMap<>();

    PathLevels(Subnet subnet, Routes.ServiceLevels first) {
        this.subnet = subnet;
        this.first = first;
    }

    /** Returns the same, except for the ports of these routes, which may cover a part of the subnet. */
    PathLevels with(Routes routes) {
        PathLevels next = new PathLevels(subnet, first);
        next.byGuid.putAll(byGuid);
        routes.fabric()
                .endPorts()
                .forEach(port -> next.byGuid.put(port.guid(), new Source(port, routes.serviceLevels())));
        return next;
    }

    @Override
    public int of(Port port, int lid) {
        Source source = byGuid.get(subnet.guid(port));
        return source == null ? first.of(port, lid) : source.levels.of(source.port, lid);
    }
}
