package org.ibtwin.routing.internal.classic;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.EndPorts;

/**
 * Gives each host one main path down from a root, dealing out the ports of every switch in turn, and has all other
 * switches climb to that path where they can. In a whole fat tree no shift then sends two flows over one channel.
 */
final class MainPaths implements PortChooser {
    private final SwitchGraph graph;
    private final Ranks ranks;
    private final LeastUsedPort forOtherPorts;
    private final int[][] uplinks;
    private final int[] dealt;
    private final int[] uses;
    private final int hostsOfFullestLeaf;

    MainPaths(SwitchGraph graph, Ranks ranks) {
        this.graph = graph;
        this.ranks = ranks;
        forOtherPorts = new LeastUsedPort(graph);
        uplinks = uplinksInDealingOrder();
        dealt = new int[graph.switchCount()];
        uses = new int[graph.channelCount()];
        hostsOfFullestLeaf = IntStream.range(0, graph.switchCount())
                .map(graph::hostCount)
                .max()
                .orElse(0);
    }

    @Override
    public Comparator<Node> switchOrder() {
        return Comparator.comparing(Node::guid, Long::compareUnsigned);
    }

    @Override
    public void route(List<Port> endPorts, NextHops nextHops, ForwardingTables.Builder tables) {

        List<Port> hosts = endPorts.stream().filter(EndPorts::isHost).toList();
        hosts.forEach(host -> routeHost(host, nextHops, tables));
        // Absent hosts use up their turns, so that the next leaf starts in step with this one.
        for (int absent = hosts.size(); absent < hostsOfFullestLeaf && !hosts.isEmpty(); absent++) {
            dealMainPath(EndPorts.switchIndex(hosts.getFirst()));
        }
        forOtherPorts.route(
                endPorts.stream().filter(port -> !EndPorts.isHost(port)).toList(), nextHops, tables);
    }

    private void routeHost(Port host, NextHops nextHops, ForwardingTables.Builder tables) {
        int[] down = dealMainPath(EndPorts.switchIndex(host));
        boolean[] joinsMainPath = new boolean[graph.switchCount()];
        for (int s : ranks.topDown()) {
            int channel = down[s] == NONE ? choose(nextHops.at(s), joinsMainPath) : down[s];
            if (channel != NONE) {
                tables.set(s, host.lid(), graph.portNumber(channel));
                joinsMainPath[s] = down[s] != NONE || joinsMainPath[graph.to(channel)];
                uses[channel] += joinsMainPath[s] || graph.hostCount(s) > 0 ? 1 : 0;
            }
        }
    }

    /** Returns, by switch, the channel of the path down to the leaf. */
    private int[] dealMainPath(int leaf) {
        int[] down = new int[graph.switchCount()];
        Arrays.fill(down, NONE);
        for (int s = leaf; uplinks[s].length > 0; ) {
            int up = uplinks[s][dealt[s]++ % uplinks[s].length];
            s = graph.to(up);
            down[s] = graph.reverse(up);
        }
        return down;
    }

    private int choose(int[] choices, boolean[] joinsMainPath) {
        int best = choices.length == 0 ? NONE : choices[0];
        for (int channel : choices) {
            boolean joins = joinsMainPath[graph.to(channel)];
            if (joins == joinsMainPath[graph.to(best)] ? uses[channel] < uses[best] : joins) {
                best = channel;
            }
        }
        return best;
    }

    /**
     * Orders uplinks by the first root that they lead to, which makes the order the same at every switch however the
     * cables are plugged. Parallel cables come round after all other neighbours.
     */
    private int[][] uplinksInDealingOrder() {
        int[][] ordered = new int[graph.switchCount()][];
        int[] firstRoot = new int[graph.switchCount()];
        int[] topDown = ranks.topDown();
        for (int i = 0; i < topDown.length; i++) {
            int s = topDown[i];
            ordered[s] = IntStream.range(graph.firstChannel(s), graph.firstChannel(s + 1))
                    .filter(ranks::leadsToLowerRank)
                    .boxed()
                    .sorted(Comparator.comparingLong(this::earlierParallelCables)
                            .thenComparingInt(channel -> firstRoot[graph.to(channel)]))
                    .mapToInt(Integer::intValue)
                    .toArray();
            firstRoot[s] = ordered[s].length == 0 ? i : firstRoot[graph.to(ordered[s][0])];
        }
        return ordered;
    }

    private long earlierParallelCables(int channel) {
        return IntStream.range(graph.firstChannel(graph.from(channel)), channel)
                .filter(earlier -> graph.to(earlier) == graph.to(channel))
                .count();
    }
}
