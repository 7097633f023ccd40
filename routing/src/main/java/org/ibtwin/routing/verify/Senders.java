package org.ibtwin.routing.verify;

import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.EndPorts;

/** A number of end ports that send. */
record Senders(int hosts, int others) {
    static final Senders NOBODY = new Senders(0, 0);

    static List<Senders> bySwitch(SwitchGraph graph, EndPorts endPorts) {
        return IntStream.range(0, graph.switchCount())
                .mapToObj(s -> new Senders(graph.hostCount(s), endPorts.at(s).size() - graph.hostCount(s)))
                .toList();
    }

    Senders plus(Senders more) {
        return new Senders(hosts + more.hosts, others + more.others);
    }

    /** Leaves out one of them, since a port does not send to itself. */
    Senders without(Port port) {
        return EndPorts.isHost(port) ? new Senders(hosts - 1, others) : new Senders(hosts, others - 1);
    }

    PathCounts pathsTo(Port destination, int lid) {
        if (!EndPorts.isHost(destination)) {
            return new PathCounts(0, 0, (long) hosts + others);
        }
        return lid == destination.lid() ? new PathCounts(hosts, 0, others) : new PathCounts(0, hosts, others);
    }
}
