package org.ibtwin.routing.repair;

import java.util.Arrays;
import java.util.BitSet;
import org.ibtwin.routing.internal.tables.CycleSearch;
import org.ibtwin.routing.internal.tables.Turns;

/**
 * A channel dependency graph that refuses any turn which would close a cycle. It keeps the channels in topological
 * order, so that only a turn against that order needs a search, and only among the channels between its two.
 */
final class Dependencies {
    private final Turns turns;
    private final char[] users; // A turn has at most one user for each LID.
    private final int[] rank;
    private final int[] channelAtRank;
    private final BitSet refused = new BitSet();
    private final boolean[] reachedAtRank;
    private final int[] reached;

    /** Takes over the count of each turn's users. */
    Dependencies(Turns turns, char[] users) {
        this.turns = turns;
        this.users = users;
        rank = new int[turns.graph().channelCount()];
        channelAtRank = new int[rank.length];
        reachedAtRank = new boolean[rank.length];
        reached = new int[rank.length];
    }

    /** Sets an order that all turns in use obey. None can be added before this. */
    void adopt(int[] ranks) {
        for (int channel = 0; channel < ranks.length; channel++) {
            place(channel, ranks[channel]);
        }
    }

    Dependencies copy() {
        Dependencies copy = new Dependencies(turns, users.clone());
        copy.adopt(rank);
        return copy;
    }

    int users(int in, int out) {
        return users[turns.index(in, out)];
    }

    /** Tells whether the turn is known to be safe without a search. */
    boolean followsOrder(int in, int out) {
        return rank[in] < rank[out];
    }

    /** Tells whether a search has found that the turn closes a cycle. It may no longer do so. */
    boolean wasRefused(int in, int out) {
        return refused.get(turns.index(in, out));
    }

    void forgetRefusals() {
        refused.clear();
    }

    /** Tells whether the turn could be added now. */
    boolean admits(int in, int out) {
        if (wasRefused(in, out)) {
            return false;
        }
        if (followsOrder(in, out) || reorder(in, out)) {
            return true;
        }
        refused.set(turns.index(in, out));
        return false;
    }

    /** Adds a user of the turn, unless that would close a cycle. */
    boolean tryAdd(int in, int out) {
        boolean admitted = admits(in, out);
        if (admitted) {
            users[turns.index(in, out)]++;
        }
        return admitted;
    }

    void remove(int in, int out) {
        users[turns.index(in, out)]--;
    }

    /** Returns the shortest cycle that the turn would close, from {@code out} round to {@code in}, or no channels. */
    int[] cycleClosedBy(int in, int out) {
        int[] path = new CycleSearch(turns, turn -> users[turn] > 0).shortestPath(out, in);
        if (path.length == 0) {
            return path;
        }
        int[] cycle = Arrays.copyOf(path, path.length + 1);
        cycle[path.length] = in;
        return cycle;
    }

    /** Moves all that {@code out} leads to behind {@code in}, unless {@code in} is among it. */
    private boolean reorder(int in, int out) {
        int low = rank[out];
        int high = rank[in];
        boolean acyclic = markReachable(out, in);
        if (acyclic) {
            int moved = 0;
            int free = low;
            for (int r = low; r <= high; r++) {
                if (reachedAtRank[r]) {
                    reached[moved++] = channelAtRank[r];
                } else {
                    place(channelAtRank[r], free++);
                }
            }
            for (int i = 0; i < moved; i++) {
                place(reached[i], free++);
            }
        }
        Arrays.fill(reachedAtRank, low, high + 1, false);
        return acyclic;
    }

    private boolean markReachable(int start, int target) {
        int high = rank[target];
        int pending = 0;
        reached[pending++] = start;
        reachedAtRank[rank[start]] = true;
        while (pending > 0 && !reachedAtRank[high]) {
            int in = reached[--pending];
            int end = turns.endOut(in);
            for (int out = turns.firstOut(in); out < end; out++) {
                if (rank[out] <= high && !reachedAtRank[rank[out]] && users(in, out) > 0) {
                    reachedAtRank[rank[out]] = true;
                    reached[pending++] = out;
                }
            }
        }
        return !reachedAtRank[high];
    }

    private void place(int channel, int newRank) {
        rank[channel] = newRank;
        channelAtRank[newRank] = channel;
    }
}
