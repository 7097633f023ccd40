package org.ibtwin.routing.internal.auto;

import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Turns;

/** A number of host pairs for each of the {@link Turns}. */
final class TurnLoads {
    private final Turns turns;
    private final float[] pairs;

    TurnLoads(SwitchGraph graph) {
        turns = new Turns(graph);
        pairs = new float[turns.count()];
    }

    float pairs(int in, int out) {
        return pairs[turns.index(in, out)];
    }

    void add(int in, int out, float morePairs) {
        pairs[turns.index(in, out)] += morePairs;
    }
}
