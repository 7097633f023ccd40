package org.ibtwin.routing.internal.tables;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.internal.SwitchGraph;

/** The host ports, ranked by their switch's GUID and then by its port, and the paths between their base LIDs. */
public final class HostPaths {
    public static final int UNREACHABLE = -1;

    private final SwitchGraph graph;
    private final List<Port> hosts;
    private final int[] switchIndex;
    private final int[] exitPort;
    private final int[] lid;

    public HostPaths(SwitchGraph graph, EndPorts endPorts) {
        this.graph = graph;
        hosts = graph.fabric().switches().stream()
                .sorted(Comparator.comparing(Node::guid, Long::compareUnsigned))
                .flatMap(node -> endPorts.at(node.switchIndex()).stream())
                .filter(EndPorts::isHost)
                .toList();
        switchIndex = hosts.stream().mapToInt(EndPorts::switchIndex).toArray();
        exitPort = hosts.stream().mapToInt(host -> host.peer().number()).toArray();
        lid = hosts.stream()
                .mapToInt(host -> EndPorts.hasValidLid(host) ? host.lid() : Lids.NONE)
                .toArray();
    }

    public SwitchGraph graph() {
        return graph;
    }

    /** Returns the host ports by rank. */
    public List<Port> hosts() {
        return hosts;
    }

    public int[] newPathBuffer() {
        return new int[graph.switchCount()];
    }

    /**
     * Writes the channels from one rank to another into {@code path}.
     *
     * @param entries gives the output port for a switch index and a LID
     * @return how many channels there are, or {@link #UNREACHABLE}
     */
    public int walk(IntBinaryOperator entries, int source, int destination, int[] path) {
        if (lid[destination] == Lids.NONE) {
            return UNREACHABLE;
        }
        int s = switchIndex[source];
        for (int length = 0; length < path.length; length++) {
            int port = entries.applyAsInt(s, lid[destination]);
            int channel = graph.channelAt(s, port);
            if (channel == NONE) {
                return s == switchIndex[destination] && port == exitPort[destination] ? length : UNREACHABLE;
            }
            path[length] = channel;
            s = graph.to(channel);
        }
        return UNREACHABLE;
    }
}
