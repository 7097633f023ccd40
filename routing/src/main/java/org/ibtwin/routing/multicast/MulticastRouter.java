package org.ibtwin.routing.multicast;

import static org.ibtwin.routing.internal.tables.Distances.UNREACHED;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.MulticastTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Distances;
import org.ibtwin.routing.internal.tables.EndPorts;

/**
 * Joins the members of each multicast group by a tree of shortest paths from a central switch. Where several switches
 * or cables would do, each group takes those that earlier groups use least.
 */
public final class MulticastRouter {
    private final SwitchGraph graph;
    private final int[] groupsRootedAt;
    private final int[] groupsOnLink;
    private final Map<Integer, int[]> distancesBySwitch = new HashMap<>();

    private MulticastRouter(Fabric fabric) {
        graph = new SwitchGraph(fabric);
        groupsRootedAt = new int[graph.switchCount()];
        groupsOnLink = new int[fabric.links().size()];
    }

    /**
     * Routes the groups in the order of their LIDs.
     *
     * @param membersByLid the end ports of each group; a switch joins by its port 0
     * @throws InputException if a LID is no multicast LID, or if no cables and switches join a group's members
     */
    public static MulticastTables route(Fabric fabric, Map<Integer, ? extends Collection<Port>> membersByLid) {
        MulticastRouter router = new MulticastRouter(fabric);
        Map<Integer, List<Port>> trees = new TreeMap<>();
        new TreeMap<>(membersByLid).forEach((lid, members) -> trees.put(lid, router.tree(members)));
        return MulticastTables.of(fabric, trees);
    }

    private List<Port> tree(Collection<Port> members) {
        if (members.isEmpty()) {
            return List.of();
        }
        requireJoined(members);
        int[] leaves = members.stream()
                .mapToInt(EndPorts::switchIndex)
                .sorted()
                .distinct()
                .toArray();
        int root = centre(leaves);
        groupsRootedAt[root]++;
        List<Port> ports =
                new ArrayList<>(members.stream().map(EndPorts::switchPort).toList());
        BitSet inTree = new BitSet();
        inTree.set(root);
        for (int leaf : leaves) {
            for (int s = leaf; !inTree.get(s); ) {
                inTree.set(s);
                Port exit = graph.exit(stepTowards(root, s, inTree));
                groupsOnLink[exit.link().index()]++;
                ports.addAll(List.of(exit, exit.peer()));
                s = exit.peer().node().switchIndex();
            }
        }
        return ports;
    }

    private void requireJoined(Collection<Port> members) {
        Port first = members.iterator().next();
        for (Port member : members) {
            if (!member.node().isSwitch()
                    && !(member.isLinked() && member.peer().node().isSwitch())) {
                throw new InputException(member + " is cabled to no switch; leave it out of the multicast group");
            }
            if (distancesFrom(EndPorts.switchIndex(first))[EndPorts.switchIndex(member)] == UNREACHED) {
                throw new InputException(
                        "no cables join " + first + " and " + member + "; put them into different multicast groups");
            }
        }
    }

    /** Returns a switch from which the farthest member is as near as can be. */
    private int centre(int[] leaves) {
        int[] farthest = new int[graph.switchCount()];
        for (int leaf : leaves) {
            int[] distance = distancesFrom(leaf);
            for (int s = 0; s < farthest.length; s++) {
                farthest[s] = Math.max(farthest[s], distance[s]);
            }
        }
        return IntStream.range(0, farthest.length)
                .boxed()
                .min(Comparator.<Integer>comparingInt(s -> farthest[s]).thenComparingInt(s -> groupsRootedAt[s]))
                .orElseThrow();
    }

    /** Prefers to join the tree early, which keeps it small, and then the cable with the most rate for each group. */
    private int stepTowards(int root, int s, BitSet inTree) {
        int[] distance = distancesFrom(root);
        return IntStream.range(graph.firstChannel(s), graph.firstChannel(s + 1))
                .filter(channel -> distance[graph.to(channel)] < distance[s])
                .boxed()
                .max(Comparator.<Integer, Boolean>comparing(channel -> inTree.get(graph.to(channel)))
                        .thenComparingDouble(this::gbpsForOneMoreGroup))
                .orElseThrow();
    }

    private double gbpsForOneMoreGroup(int channel) {
        Link link = graph.exit(channel).link();
        return link.rate().dataGbps() / (groupsOnLink[link.index()] + 1);
    }

    private int[] distancesFrom(int switchIndex) {
        return distancesBySwitch.computeIfAbsent(switchIndex, s -> Distances.from(graph, s));
    }
}
