package org.ibtwin.routing.internal.tables;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A depth-first search for cycles of channels among the turns in use. A caller that takes a turn of each cycle out of
 * use can go on searching, and is left with a topological order.
 */
public final class CycleSearch {
    private static final int MAX_SHORTENING_STARTS = 64;

    private final Turns turns;
    private final IntPredicate inUse;
    private final int[] nextOut;
    private final int[] stack;
    private final int[] stackPosition;
    private final int[] rank;
    private int height;
    private int unranked;
    private int root;

    public CycleSearch(Turns turns, IntPredicate inUse) {
        this.turns = turns;
        this.inUse = inUse;
        unranked = turns.graph().channelCount();
        nextOut = new int[unranked];
        stack = new int[unranked];
        stackPosition = new int[unranked];
        rank = new int[unranked];
        Arrays.setAll(nextOut, turns::firstOut);
        Arrays.fill(stackPosition, NONE);
        Arrays.fill(rank, NONE);
    }

    /** Returns a cycle that is the shortest through each of its channels, or no channels if there is no cycle. */
    public static int[] shortCycle(Turns turns, IntPredicate inUse) {
        CycleSearch search = new CycleSearch(turns, inUse);
        int[] best = search.nextCycle();
        for (int i = 0; i < Math.min(best.length, MAX_SHORTENING_STARTS); i++) {
            int[] cycle = search.shortestPath(best[i], best[i]);
            if (cycle.length < best.length) {
                best = cycle;
                i = 0;
            }
        }
        return best;
    }

    /** Returns the channels of a cycle in order, or none if no cycle is left. */
    public int[] nextCycle() {
        while (height > 0) {
            stackPosition[stack[--height]] = NONE;
        }
        while (unranked > 0) {
            if (height == 0) {
                while (rank[root] != NONE) {
                    root++;
                }
                push(root);
            }
            int in = stack[height - 1];
            int out = unrankedOut(in);
            if (out == NONE) {
                rank[in] = --unranked;
                stackPosition[stack[--height]] = NONE;
            } else if (stackPosition[out] == NONE) {
                push(out);
            } else {
                return Arrays.copyOfRange(stack, stackPosition[out], height);
            }
        }
        return new int[0];
    }

    /** Once no cycle is left, gives each channel a rank that rises along every turn in use. */
    public int[] ranks() {
        return rank;
    }

    /** Returns the fewest channels that lead from {@code first} to a turn into {@code target}, or none. */
    public int[] shortestPath(int first, int target) {
        int[] previous = new int[rank.length];
        int[] queue = new int[rank.length];
        Arrays.fill(previous, NONE);
        previous[first] = first;
        queue[0] = first;
        for (int head = 0, tail = 1; head < tail; head++) {
            int in = queue[head];
            for (int out = turns.firstOut(in); out < turns.endOut(in); out++) {
                if (!inUse.test(turns.index(in, out))) {
                    continue;
                }
                if (out == target) {
                    return pathTo(in, previous);
                }
                if (previous[out] == NONE) {
                    previous[out] = in;
                    queue[tail++] = out;
                }
            }
        }
        return new int[0];
    }

    private static int[] pathTo(int last, int[] previous) {
        int[] backwards = IntStream.iterate(last, c -> c != NONE, c -> previous[c] == c ? NONE : previous[c])
                .toArray();
        int[] path = new int[backwards.length];
        Arrays.setAll(path, i -> backwards[path.length - 1 - i]);
        return path;
    }

    private int unrankedOut(int in) {
        int end = turns.endOut(in);
        int out = nextOut[in];
        while (out < end && (rank[out] != NONE || !inUse.test(turns.index(in, out)))) {
            out++;
        }
        nextOut[in] = out;
        return out < end ? out : NONE;
    }

    private void push(int channel) {
        stackPosition[channel] = height;
        stack[height++] = channel;
    }
}
