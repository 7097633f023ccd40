package org.ibtwin.routing.internal.classic;

import static org.ibtwin.routing.internal.tables.Distances.UNREACHED;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.ibtwin.fabric.Node;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Distances;

/** For each switch, the channels that an engine may choose among on the way to one switch. */
final class NextHops {
    private final int[] hops;
    private final int[][] choices;

    private NextHops(SwitchGraph graph, int[] hops, IntPredicate allowed) {
        this.hops = hops;
        choices = new int[hops.length][];
        int[] found = new int[Node.MAX_PORTS];
        for (int s = 0; s < hops.length; s++) {
            int count = 0;
            for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
                if (hops[graph.to(c)] + 1 == hops[s] && allowed.test(c)) {
                    found[count++] = c;
                }
            }
            choices[s] = Arrays.copyOf(found, count);
        }
    }

    static NextHops shortest(SwitchGraph graph, int target) {
        return new NextHops(graph, Distances.from(graph, target), _ -> true);
    }

    /**
     * Allows no step up after a step down. A table cannot tell how a packet came, so a switch that can descend to the
     * target always does.
     */
    static NextHops upThenDown(SwitchGraph graph, int target, int[] topDown, IntPredicate leadsUp) {
        int[] descent = Distances.from(graph, new int[] {target}, leadsUp);
        int[] hops = descent.clone();
        for (int s : topDown) {
            for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
                if (descent[s] == UNREACHED && leadsUp.test(c)) {
                    hops[s] = Math.min(hops[s], hops[graph.to(c)] + 1);
                }
            }
        }
        return new NextHops(
                graph,
                hops,
                c -> descent[graph.from(c)] == UNREACHED
                        ? leadsUp.test(c)
                        : descent[graph.to(c)] != UNREACHED && leadsUp.test(graph.reverse(c)));
    }

    boolean reaches(int switchIndex) {
        return hops[switchIndex] != UNREACHED;
    }

    /** Returns the channels in port order; none at the target, or where no path is allowed. */
    int[] at(int switchIndex) {
        return choices[switchIndex];
    }
}
