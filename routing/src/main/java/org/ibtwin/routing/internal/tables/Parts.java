package org.ibtwin.routing.internal.tables;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.Arrays;
import java.util.BitSet;
import org.ibtwin.routing.internal.SwitchGraph;

/** The groups of switches that cables join, numbered from 0. */
public final class Parts {
    private final int[] part;
    private int count;

    public Parts(SwitchGraph graph) {
        this(graph, new BitSet());
    }

    public Parts(SwitchGraph graph, BitSet failedChannels) {
        part = new int[graph.switchCount()];
        Arrays.fill(part, NONE);
        int[] queue = new int[part.length];
        int tail = 0;
        for (int head = 0, seed = 0; head < part.length; head++) {
            if (head == tail) {
                while (part[seed] != NONE) {
                    seed++;
                }
                part[seed] = count++;
                queue[tail++] = seed;
            }
            int s = queue[head];
            for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
                if (part[graph.to(c)] == NONE && !failedChannels.get(c)) {
                    part[graph.to(c)] = part[s];
                    queue[tail++] = graph.to(c);
                }
            }
        }
    }

    public int count() {
        return count;
    }

    public int of(int switchIndex) {
        return part[switchIndex];
    }

    public boolean joins(int oneSwitch, int otherSwitch) {
        return part[oneSwitch] == part[otherSwitch];
    }
}
