package org.ibtwin.routing.internal.tables;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.ibtwin.routing.internal.SwitchGraph;

/** Counts the channels on the shortest way to each switch. */
public final class Distances {
    /** Above any distance, with room to add to it. */
    public static final int UNREACHED = Integer.MAX_VALUE / 2;

    private Distances() {}

    public static int[] from(SwitchGraph graph, int... starts) {
        return from(graph, starts, _ -> true);
    }

    /** Measures from the nearest of the starts, over the channels that may be used. */
    public static int[] from(SwitchGraph graph, int[] starts, IntPredicate usable) {
        int[] distance = new int[graph.switchCount()];
        int[] queue = Arrays.copyOf(starts, starts.length + distance.length);
        Arrays.fill(distance, UNREACHED);
        for (int start : starts) {
            distance[start] = 0;
        }
        for (int head = 0, tail = starts.length; head < tail; head++) {
            int s = queue[head];
            for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
                if (distance[graph.to(c)] == UNREACHED && usable.test(c)) {
                    distance[graph.to(c)] = distance[s] + 1;
                    queue[tail++] = graph.to(c);
                }
            }
        }
        return distance;
    }
}
