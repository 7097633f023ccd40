package org.ibtwin.routing.internal.tables;

import org.ibtwin.routing.internal.SwitchGraph;

/**
 * Numbers the turns: the pairs of a channel into a switch and a channel out of it. A packet that takes a turn holds a
 * buffer of the first while it waits for credits of the second, so the turns in use are the channel dependency graph.
 */
public final class Turns {
    private final SwitchGraph graph;
    private final int[] offset;
    private final int count;

    public Turns(SwitchGraph graph) {
        this.graph = graph;
        offset = new int[graph.channelCount()];
        int turns = 0;
        for (int in = 0; in < offset.length; in++) {
            offset[in] = turns - firstOut(in);
            turns = Math.addExact(turns, endOut(in) - firstOut(in));
        }
        count = turns;
    }

    public SwitchGraph graph() {
        return graph;
    }

    public int count() {
        return count;
    }

    public int index(int in, int out) {
        return offset[in] + out;
    }

    /** Returns the first of the channels that can follow this one. */
    public int firstOut(int in) {
        return graph.firstChannel(graph.to(in));
    }

    /** Returns one more than the last of the channels that can follow this one. */
    public int endOut(int in) {
        return graph.firstChannel(graph.to(in) + 1);
    }
}
