package org.ibtwin.sim.internal.flow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortGroups;
import org.ibtwin.sim.internal.Subnet;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a switch's ports by the hosts for which it may choose them. Adaptive routing loads those of one kind alike, such
 * as all uplinks of a switch in a whole tree.
 */
final class PortKinds {
    private final Subnet subnet;
    private final Pipes pipes;
    private final Map<Node, int[]> bySwitch = new HashMap<>();
    private final Set<Port> singledOut = new HashSet<>();

    private @Nullable PortGroups sortedFor;

    PortKinds(Subnet subnet, Pipes pipes) {
        this.subnet = subnet;
        this.pipes = pipes;
    }

    /** Makes a port a kind of its own, and tells whether that is news. */
    boolean singleOut(Port port) {
        return singledOut.add(port);
    }

    boolean isSingledOut(Port port) {
        return singledOut.contains(port);
    }

    /** Returns a number that the ports of one kind in its switch share. */
    int of(Port port, PortGroups groups) {
        if (isSingledOut(port)) {
            return -port.number();
        }
        if (!groups.equals(sortedFor)) { // Each change of a table makes new groups too.
            sortedFor = groups;
            bySwitch.clear();
        }
        return bySwitch.computeIfAbsent(port.node(), node -> sort(node, groups))[port.number()];
    }

    private int[] sort(Node node, PortGroups groups) {
        BitSet[] lidsByPort = new BitSet[node.portCount() + 1];
        Arrays.setAll(lidsByPort, _ -> new BitSet());
        for (Port host : subnet.fabric().hostPorts()) {
            int lid = subnet.lid(host);
            lidsByPort[pipes.entry(node, lid)].set(lid);
            for (int number : groups.ports(node.switchIndex(), lid)) {
                lidsByPort[number].set(lid);
            }
        }
        Map<BitSet, Integer> kinds = new HashMap<>();
        return Arrays.stream(lidsByPort)
                .mapToInt(lids -> kinds.computeIfAbsent(lids, _ -> kinds.size()))
                .toArray();
    }
}
