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

    int count() {
        return turns.count();
    }

    /** Returns the number of a turn from this channel, less the channel that it turns into. */
    int row(int in) {
        return turns.index(in, 0);
    }

    void add(int in, int out, float morePairs) {
        pairs[turns.index(in, out)] += morePairs;
    }
}
