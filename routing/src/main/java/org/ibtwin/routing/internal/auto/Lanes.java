package org.ibtwin.routing.internal.auto;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import org.ibtwin.routing.internal.SwitchGraph;

/**
 * The rule that keeps the virtual lanes free of credit loops. Each lane ranks the switches, and allows a path only if
 * it never climbs after it has descended. A lane that allows a path allows its reverse too.
 *
 * <p>The state of a path is an {@code int}. Bit n says that lane n allows it, and bit 16 + n that it has only climbed
 * there.
 */
final class Lanes {
    private static final int CLIMBING_SHIFT = 16;
    private static final int ALLOWED_BITS = (1 << CLIMBING_SHIFT) - 1;

    static final int FORBIDDEN = 0;
    static final int ALLOWED_ON_LANE_0 = 1;
    static final int CLIMBING_ON_LANE_0 = 1 << CLIMBING_SHIFT;

    private final SwitchGraph graph;
    private final int count;
    /** For each channel, the lanes on which it leads up. */
    private final int[] climbs;

    private Lanes(SwitchGraph graph, int count, int[] climbs) {
        this.graph = graph;
        this.count = count;
        this.climbs = climbs;
    }

    /** Returns one lane on which nothing climbs, so that it allows every path. It is for drafts, and is not safe. */
    static Lanes unrestricted(SwitchGraph graph) {
        return new Lanes(graph, 1, new int[graph.channelCount()]);
    }

    /** Returns one lane. Each switch but the first of its part must come after one of its neighbours. */
    static Lanes one(SwitchGraph graph, int[] topDown) {
        return new Lanes(graph, 0, new int[graph.channelCount()]).plus(topDown);
    }

    /** Returns these lanes and one more. */
    Lanes plus(int[] topDown) {
        int[] depth = new int[topDown.length];
        for (int i = 0; i < topDown.length; i++) {
            depth[topDown[i]] = i;
        }
        int[] more = climbs.clone();
        for (int c = 0; c < more.length; c++) {
            if (depth[graph.to(c)] < depth[graph.from(c)]) {
                more[c] |= 1 << count;
            }
        }
        return new Lanes(graph, count + 1, more);
    }

    int count() {
        return count;
    }

    /** Returns the state of the empty path. */
    int start() {
        int all = (1 << count) - 1;
        return (all << CLIMBING_SHIFT) | all;
    }

    /** Returns the state of a path after one more channel. */
    int after(int state, int channel) {
        int climbing = state >>> CLIMBING_SHIFT;
        int allowed = climbing | (state & ALLOWED_BITS & ~climbs[channel]);
        return ((climbing & climbs[channel]) << CLIMBING_SHIFT) | allowed;
    }

    /** Returns the lowest lane that allows a path in this state. */
    static int lowest(int state) {
        return Integer.numberOfTrailingZeros(state);
    }

    /** Returns what a state says about one lane. */
    static int onLane(int state, int lane) {
        return state & ((ALLOWED_ON_LANE_0 | CLIMBING_ON_LANE_0) << lane);
    }

    /** Returns a neighbour that ranks higher on lane 0, or NONE for the top switch of a part. */
    int above(int switchIndex) {
        for (int c = graph.firstChannel(switchIndex); c < graph.firstChannel(switchIndex + 1); c++) {
            if ((climbs[c] & 1) != 0) {
                return graph.to(c);
            }
        }
        return NONE;
    }
}
