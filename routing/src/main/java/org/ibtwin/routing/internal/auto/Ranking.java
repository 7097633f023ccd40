package org.ibtwin.routing.internal.auto;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import org.ibtwin.routing.internal.SwitchGraph;

/**
 * Ranks the switches so that the lane forbids little of some given traffic.
 *
 * <p>A lane forbids just the turns at a switch between two neighbours that both rank higher. So ranks are dealt from
 * the bottom, each to the remaining switch with the least traffic between its remaining neighbours. No switch is
 * taken that would cut the rest in two, which leaves each a way up to the one top switch of its part.
 */
final class Ranking {
    /** Among switches that would cost nothing, those that were least crossed to begin with go lowest. */
    private static final double TIE_BREAK = 1e-6;

    private final SwitchGraph graph;
    private final TurnLoads turns;

    // By switch.
    private final double[] transit;
    private final double[] transitAtStart;
    private final boolean[] removed;
    private final boolean[] holdsTogether;

    // Scratch of wouldSplit. An entry is set while it equals the stamp.
    private final int[] visited;
    private final int[] neighbour;
    private final int[] queue;
    private int stamp;

    private Ranking(SwitchGraph graph, TurnLoads turns) {
        this.graph = graph;
        this.turns = turns;
        int switches = graph.switchCount();
        transit = new double[switches];
        removed = new boolean[switches];
        holdsTogether = new boolean[switches];
        visited = new int[switches];
        neighbour = new int[switches];
        queue = new int[switches];
        for (int in = 0; in < graph.channelCount(); in++) {
            int s = graph.to(in);
            for (int out = graph.firstChannel(s); out < graph.firstChannel(s + 1); out++) {
                transit[s] += turns.pairs(in, out);
            }
        }
        transitAtStart = transit.clone();
    }

    /** Returns all switches, the highest first. */
    static int[] topDown(SwitchGraph graph, TurnLoads turns) {
        Ranking ranking = new Ranking(graph, turns);
        int[] order = new int[graph.switchCount()];
        for (int i = order.length - 1; i >= 0; i--) {
            order[i] = ranking.removeBottom();
        }
        return order;
    }

    private int removeBottom() {
        int s = leastCrossed();
        while (wouldSplit(s)) {
            holdsTogether[s] = true;
            s = leastCrossed();
        }
        for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
            forgetTurnsAt(c);
        }
        removed[s] = true;
        return s;
    }

    /** The switch that this channel leaves is gone, so the turns to and from it are safe at the far end. */
    private void forgetTurnsAt(int in) {
        int t = graph.to(in);
        holdsTogether[t] = false;
        for (int out = graph.firstChannel(t); out < graph.firstChannel(t + 1); out++) {
            if (!removed[graph.to(out)]) {
                transit[t] -= turns.pairs(in, out) + turns.pairs(graph.reverse(out), graph.reverse(in));
            }
        }
    }

    private int leastCrossed() {
        int best = NONE;
        for (int s = 0; s < removed.length; s++) {
            if (!removed[s] && !holdsTogether[s] && (best == NONE || score(s) < score(best))) {
                best = s;
            }
        }
        return best;
    }

    private double score(int s) {
        return transit[s] + TIE_BREAK * transitAtStart[s];
    }

    private boolean wouldSplit(int s) {
        stamp++;
        visited[s] = stamp;
        int neighbours = 0;
        int any = NONE;
        for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
            int t = graph.to(c);
            if (t != s && !removed[t] && neighbour[t] != stamp) {
                neighbour[t] = stamp;
                any = t;
                neighbours++;
            }
        }
        return neighbours > 1 && !findsNeighbours(any, neighbours - 1);
    }

    private boolean findsNeighbours(int start, int count) {
        int missing = count;
        queue[0] = start;
        visited[start] = stamp;
        for (int i = 0, end = 1; i < end && missing > 0; i++) {
            for (int c = graph.firstChannel(queue[i]); c < graph.firstChannel(queue[i] + 1); c++) {
                int t = graph.to(c);
                if (!removed[t] && visited[t] != stamp) {
                    visited[t] = stamp;
                    queue[end++] = t;
                    missing -= neighbour[t] == stamp ? 1 : 0;
                }
            }
        }
        return missing == 0;
    }
}
