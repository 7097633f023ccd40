package org.ibtwin.routing.internal.auto;

import java.util.Arrays;
import java.util.function.Consumer;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.internal.Parts;
import org.ibtwin.routing.internal.SwitchGraph;

/** Routes each LID along the least loaded of the shortest paths that first climb and then descend. */
public final class AutoEngine {
    private static final double HOP = 1e9;

    private final SwitchGraph graph;
    private final ForwardingTables.Builder tables;
    private final int[] rank;
    private final double[] load;

    private AutoEngine(SwitchGraph graph) {
        this.graph = graph;
        tables = ForwardingTables.builder(graph.fabric());
        load = new double[graph.channelCount()];
        rank = new int[graph.switchCount()];
        int[] order = new Parts(graph).breadthFirst();
        for (int i = 0; i < order.length; i++) {
            rank[order[i]] = i;
        }
    }

    public static Routes route(SwitchGraph graph, int maxLanes, Consumer<Notice> notices) {
        AutoEngine engine = new AutoEngine(graph);
        for (Node node : graph.fabric().switches()) {
            engine.route(node.port(0), node.port(0));
            for (Port port : node.linkedPorts()) {
                if (!port.peer().node().isSwitch()) {
                    engine.route(port.peer(), port);
                }
            }
        }
        return Routes.onOneLane(engine.tables.build());
    }

    private void route(Port target, Port lastExit) {
        for (int lid = target.lid(); lid < target.lid() + target.lidCount(); lid++) {
            tables.set(lastExit.node().switchIndex(), lid, lastExit.number());
            route(lastExit.node().switchIndex(), lid, target.node().isSwitch() ? 0 : 1);
        }
    }

    private void route(int home, int lid, int weight) {
        int[] queue = new int[rank.length];
        int[] via = new int[rank.length];
        int[] hops = new int[rank.length];
        double[] cost = new double[rank.length];
        Arrays.fill(cost, Double.POSITIVE_INFINITY);
        cost[home] = 0;
        queue[0] = home;
        int end = 1;
        for (int i = 0; i < end; i++) {
            int s = queue[i];
            boolean climbing = s == home || rank[graph.from(via[s])] > rank[s];
            for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
                int t = graph.to(c);
                double offer = cost[s] + HOP + load[c];
                if ((climbing || rank[t] > rank[s]) && offer < cost[t]) {
                    if (cost[t] == Double.POSITIVE_INFINITY) {
                        queue[end++] = t;
                        hops[t] = hops[s] + 1;
                    }
                    if (hops[t] > hops[s]) {
                        cost[t] = offer;
                        via[t] = c;
                    }
                }
            }
        }
        int[] senders = new int[rank.length];
        for (int i = end - 1; i > 0; i--) {
            int s = queue[i];
            senders[s] += weight * graph.hostCount(s);
            senders[graph.from(via[s])] += senders[s];
            load[via[s]] += senders[s];
            tables.set(s, lid, graph.portNumber(graph.reverse(via[s])));
        }
    }
}
