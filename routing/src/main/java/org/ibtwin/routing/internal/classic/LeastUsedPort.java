package org.ibtwin.routing.internal.classic;

import java.util.Comparator;
import java.util.List;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * Each switch by itself gives a LID the port that has the fewest so far, whether or not any traffic for them comes its
 * way. The LIDs of switches are not counted. The LIDs of one port go to different neighbours where they can.
 */
final class LeastUsedPort implements PortChooser {
    private final SwitchGraph graph;
    private final int[][] usesByLidOffset;
    private final int[] siblingsAtNeighbour;

    LeastUsedPort(SwitchGraph graph) {
        this.graph = graph;
        int lidCount = graph.fabric().endPorts().stream()
                .mapToInt(Port::lidCount)
                .max()
                .orElse(1);
        usesByLidOffset = new int[lidCount][graph.channelCount()];
        siblingsAtNeighbour = new int[graph.switchCount()];
    }

    /** The order changes the balance much, so it is OpenSM's: most end ports first, then by GUID from its low byte. */
    @Override
    public Comparator<Node> switchOrder() {
        return Comparator.comparingLong(LeastUsedPort::cabledEndPorts)
                .reversed()
                .thenComparing(node -> Long.reverseBytes(node.guid()), Long::compareUnsigned);
    }

    @Override
    public void route(List<Port> endPorts, NextHops nextHops, ForwardingTables.Builder tables) {
        for (int s = 0; s < graph.switchCount(); s++) {
            int[] choices = nextHops.at(s);
            if (choices.length > 0) {
                endPorts.forEach(port -> route(port, choices, tables));
            }
        }
    }

    private static long cabledEndPorts(Node node) {
        return node.linkedPorts().stream()
                .filter(port -> !port.link().joinsSwitches())
                .count();
    }

    private void route(Port port, int[] choices, ForwardingTables.Builder tables) {
        for (int offset = 0; offset < port.lidCount(); offset++) {
            int[] uses = usesByLidOffset[offset];
            int best = choices[0];
            for (int channel : choices) {
                int siblings = siblingsAtNeighbour[graph.to(channel)] - siblingsAtNeighbour[graph.to(best)];
                if (siblings < 0 || (siblings == 0 && uses[channel] < uses[best])) {
                    best = channel;
                }
            }
            tables.set(graph.from(best), port.lid() + offset, graph.portNumber(best));
            siblingsAtNeighbour[graph.to(best)]++;
            uses[best] += port.node().isSwitch() ? 0 : 1;
        }
        for (int channel : choices) {
            siblingsAtNeighbour[graph.to(channel)] = 0;
        }
    }
}
