package org.ibtwin.routing.internal.classic;

import static org.ibtwin.routing.internal.tables.Distances.UNREACHED;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Node;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Distances;
import org.ibtwin.routing.internal.tables.Parts;

/** Guesses the top of a tree: the switches that have nearly all hosts at one distance, and that as short as can be. */
final class UpDownRoots {
    private static final double NEARLY_ALL = 0.9;
    private static final double A_FEW = 0.05;

    private UpDownRoots() {}

    static List<Node> find(SwitchGraph graph) {
        Parts parts = new Parts(graph);
        int[] distance = new int[graph.switchCount()];
        int[] shortestOfPart = new int[parts.count()];
        Arrays.fill(shortestOfPart, UNREACHED);
        for (int s = 0; s < distance.length; s++) {
            distance[s] = commonHostDistance(graph, s);
            shortestOfPart[parts.of(s)] = Math.min(shortestOfPart[parts.of(s)], distance[s]);
        }
        return IntStream.range(0, distance.length)
                .filter(s -> distance[s] != UNREACHED && distance[s] == shortestOfPart[parts.of(s)])
                .mapToObj(graph.fabric().switches()::get)
                .toList();
    }

    private static int commonHostDistance(SwitchGraph graph, int candidate) {
        int[] distance = Distances.from(graph, candidate);
        int[] hostsAt = new int[distance.length];
        for (int s = 0; s < distance.length; s++) {
            if (distance[s] != UNREACHED) {
                hostsAt[distance[s]] += graph.hostCount(s);
            }
        }
        int hosts = Arrays.stream(hostsAt).sum();
        int[] common = IntStream.range(0, hostsAt.length)
                .filter(hops -> hostsAt[hops] > A_FEW * hosts)
                .toArray();
        return common.length == 1 && hostsAt[common[0]] > NEARLY_ALL * hosts ? common[0] : UNREACHED;
    }
}
