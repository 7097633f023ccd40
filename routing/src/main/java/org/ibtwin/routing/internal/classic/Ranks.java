package org.ibtwin.routing.internal.classic;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Node;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Distances;

/** Ranks switches by their distance from the nearest root, which tells what is up. */
final class Ranks {
    private final SwitchGraph graph;
    private final int[] rank;
    private final int[] topDown;
    private final int[] position;

    Ranks(SwitchGraph graph, List<Node> roots) {
        this.graph = graph;
        rank = Distances.from(graph, roots.stream().mapToInt(Node::switchIndex).toArray());
        topDown = graph.fabric().switches().stream()
                .sorted(Comparator.<Node>comparingInt(node -> rank[node.switchIndex()])
                        .thenComparing(Node::guid, Long::compareUnsigned))
                .mapToInt(Node::switchIndex)
                .toArray();
        position = new int[rank.length];
        IntStream.range(0, topDown.length).forEach(i -> position[topDown[i]] = i);
    }

    /** Returns 0 for a root, and {@link Distances#UNREACHED} in a part of the fabric that has none. */
    int of(int switchIndex) {
        return rank[switchIndex];
    }

    /** Returns the switches by rank, then by GUID. */
    int[] topDown() {
        return topDown;
    }

    boolean leadsToLowerRank(int channel) {
        return rank[graph.to(channel)] < rank[graph.from(channel)];
    }

    /** Within a rank, up is towards the lower GUID. */
    boolean leadsUp(int channel) {
        return position[graph.to(channel)] < position[graph.from(channel)];
    }
}
