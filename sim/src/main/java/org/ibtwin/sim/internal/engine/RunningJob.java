package org.ibtwin.sim.internal.engine;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.workload.Workload;

/**
 * What the ranks of a job know of each other.
 *
 * @param adapters by rank
 * @param startPs the ranks' own time counts from here
 */
record RunningJob(
        List<AdapterPort> adapters, Routes.ServiceLevels serviceLevels, Connection.Rules rules, long startPs) {
    static void requireRanks(Fabric fabric, List<Port> rankPorts, Workload workload) {
        if (rankPorts.size() != workload.ranks()) {
            throw new InputException("the workload has " + workload.ranks() + " ranks, but " + rankPorts.size()
                    + " ports are given for them");
        }
        Set<Port> hostPorts = new HashSet<>(fabric.hostPorts());
        for (Port port : rankPorts) {
            if (!hostPorts.remove(port)) {
                throw new InputException(port + " is given twice, or is no cabled host port of the routed fabric");
            }
        }
    }

    /** Opens a connection between the LIDs that the two ranks have now. */
    Connection connect(int source, int destination) {
        AdapterPort near = adapters.get(source);
        AdapterPort far = adapters.get(destination);
        return new Connection(source, destination, path(near, far), path(far, near), rules);
    }

    private Connection.Path path(AdapterPort from, AdapterPort to) {
        return new Connection.Path(to.lid(), serviceLevels.of(from.port, to.lid()));
    }
}
