package org.ibtwin.twin.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.MulticastTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.multicast.MulticastRouter;

/** The switches that spread the packets of one multicast group. */
public record MulticastTree(int lid, List<Port> members, List<Entry> entries) {
    /** A switch copies a packet to each of these ports but the one that it came in by. */
    public record Entry(Node switchNode, List<Integer> ports) {}

    /** Routes a group for each host list. They get the multicast LIDs in turn. */
    public static List<MulticastTree> of(Fabric fabric, List<String> hostLists) {
        if (hostLists.isEmpty()) {
            return List.of();
        }
        NodeLookup lookup = NodeLookup.of(fabric);
        Map<Integer, List<Port>> members = new TreeMap<>();
        for (String hostList : hostLists) {
            members.put(MulticastTables.FIRST_LID + members.size(), lookup.hostPorts(hostList));
        }
        MulticastTables tables = MulticastRouter.route(fabric, members);
        return members.entrySet().stream()
                .map(group -> new MulticastTree(group.getKey(), group.getValue(), entries(tables, group.getKey())))
                .toList();
    }

    private static List<Entry> entries(MulticastTables tables, int lid) {
        return tables.fabric().switches().stream()
                .map(node -> new Entry(
                        node,
                        tables.portMask(node.switchIndex(), lid).stream()
                                .boxed()
                                .toList()))
                .filter(entry -> !entry.ports().isEmpty())
                .toList();
    }
}
