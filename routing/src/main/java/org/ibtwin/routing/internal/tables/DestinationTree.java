package org.ibtwin.routing.internal.tables;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.Arrays;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * Where the entries for one destination lead from every switch, found in one pass. Sound entries form a tree; wild
 * ones also have dead ends and loops. One instance serves many destinations in turn.
 */
public final class DestinationTree {
    private static final int UNSEEN = -1;
    private static final int ON_TRAIL = -2;

    private final SwitchGraph graph;
    private final int[] channel;
    private final int[] end;
    private final int[] depth;
    private final int[] order;
    private final int[] trail;
    private int ordered;
    private int deliveringSwitch;

    public DestinationTree(SwitchGraph graph) {
        this.graph = graph;
        channel = new int[graph.switchCount()];
        end = new int[graph.switchCount()];
        depth = new int[graph.switchCount()];
        order = new int[graph.switchCount()];
        trail = new int[graph.switchCount()];
    }

    /** Follows a column of entries, as {@link Columns} gives it. */
    public void follow(Destination destination, byte[] column) {
        for (int s = 0; s < channel.length; s++) {
            channel[s] = graph.channelAt(s, Byte.toUnsignedInt(column[s]));
        }
        int last = destination.switchIndex();
        deliveringSwitch = Byte.toUnsignedInt(column[last]) == destination.exitPort() ? last : NONE;
        Arrays.fill(end, UNSEEN);
        ordered = 0;
        for (int s = 0; s < channel.length; s++) {
            if (end[s] == UNSEEN) {
                followFrom(s);
            }
        }
    }

    /** Returns the channel that the switch's entry names, or {@link SwitchGraph#NONE}. */
    public int channel(int switchIndex) {
        return channel[switchIndex];
    }

    public boolean delivers(int switchIndex) {
        return end[switchIndex] == deliveringSwitch;
    }

    /** Returns the switch at which packets from this one leave the channels, or one switch of the loop they enter. */
    public int end(int switchIndex) {
        return end[switchIndex];
    }

    public boolean loops(int switchIndex) {
        return channel[end[switchIndex]] != NONE;
    }

    /** Returns how many channels lie between the switch and its {@link #end}. */
    public int depth(int switchIndex) {
        return depth[switchIndex];
    }

    /** Lists the switches so that each comes before the one that it forwards to, but for the end of a loop. */
    public int upstreamFirst(int position) {
        return order[order.length - 1 - position];
    }

    /** Tells whether packets from one switch cross another before their {@link #end}. */
    public boolean crosses(int source, int switchIndex) {
        int s = source;
        while (depth[s] > depth[switchIndex]) {
            s = graph.to(channel[s]);
        }
        return s == switchIndex;
    }

    private void followFrom(int start) {
        int length = 0;
        int s = start;
        while (end[s] == UNSEEN && channel[s] != NONE) {
            end[s] = ON_TRAIL;
            trail[length++] = s;
            s = graph.to(channel[s]);
        }
        if (end[s] < 0) {
            settle(s, s, 0);
        }
        while (length > 0) {
            int previous = trail[--length];
            if (end[previous] == ON_TRAIL) {
                settle(previous, end[s], depth[s] + 1);
            }
            s = previous;
        }
    }

    private void settle(int s, int endSwitch, int channels) {
        end[s] = endSwitch;
        depth[s] = channels;
        order[ordered++] = s;
    }
}
