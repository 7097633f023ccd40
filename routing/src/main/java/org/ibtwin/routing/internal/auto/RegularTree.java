package org.ibtwin.routing.internal.auto;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * A fat tree in which all subtrees of one height are cabled alike to the level above, whatever their ports and GUIDs.
 *
 * <p>Level 0 holds the switches with hosts. A subtree of level n is a connected set of the switches up to that level.
 * Its switches at level n have positions, and two subtrees are cabled alike if the switches at equal positions lead to
 * equal positions above. It follows that every switch reaches all leaves of its subtree going down.
 */
final class RegularTree {
    private final SwitchGraph graph;
    private final List<int[]> levels = new ArrayList<>();
    /** For each level, the subtree that each switch at or below it is in, named by the rank of its first leaf. */
    private final List<int[]> subtrees = new ArrayList<>();

    // By switch.
    private final int[] level;
    private final int[] position;
    private final int[][] uplinks;

    private RegularTree(SwitchGraph graph) {
        this.graph = graph;
        level = new int[graph.switchCount()];
        position = new int[graph.switchCount()];
        uplinks = new int[graph.switchCount()][];
    }

    static Optional<RegularTree> recognise(Subnet subnet) {
        int[] leaves = subnet.targets().leaves();
        if (subnet.parts().count() != 1 || leaves.length == 0) {
            return Optional.empty();
        }
        RegularTree tree = new RegularTree(subnet.graph());
        if (!tree.findLevels(leaves, subnet.targets().switchesByGuid())) {
            return Optional.empty();
        }
        tree.findSubtrees(leaves);
        if (!Arrays.equals(leaves, tree.leavesInOrder())) {
            // GUIDs that mix the pods say nothing of which leaves are neighbours in a job. Host names do.
            tree.findSubtrees(subnet.leavesByHostName());
        }
        for (int n = tree.height() - 1; n >= 0; n--) {
            if (!tree.findPositions(n)) {
                return Optional.empty();
            }
        }
        return Optional.of(tree);
    }

    int height() {
        return levels.size();
    }

    int level(int switchIndex) {
        return level[switchIndex];
    }

    int position(int switchIndex) {
        return position[switchIndex];
    }

    /** Returns the subtree of level n that holds a switch of that level or below. */
    int subtree(int n, int switchIndex) {
        return subtrees.get(n)[switchIndex];
    }

    /** Returns the channels up. The nth of two switches at equal positions lead to equal positions. */
    int[] uplinks(int switchIndex) {
        return uplinks[switchIndex];
    }

    /** Returns the leaves with those of each subtree together, and otherwise by their rank. */
    int[] leavesInOrder() {
        return sorted(levels.getFirst(), (a, b) -> {
            int n = height() - 1;
            while (n > 0 && subtree(n, a) == subtree(n, b)) {
                n--;
            }
            return Integer.compare(subtree(n, a), subtree(n, b));
        });
    }

    /**
     * Ranks the switches by their distance from the first leaf. Along a path up the tree and down again, that distance
     * never falls once it has grown, so a lane ranked this way allows all such paths.
     */
    int[] topDown() {
        int[] distance = new int[level.length];
        for (int s = 0; s < level.length; s++) {
            int shared = level[s];
            while (subtree(shared, s) != 0) {
                shared++;
            }
            distance[s] = 2 * shared - level[s];
        }
        return sorted(IntStream.range(0, level.length).toArray(), (a, b) -> distance[a] - distance[b]);
    }

    private boolean findLevels(int[] leaves, int[] byGuid) {
        Arrays.fill(level, NONE);
        for (int leaf : leaves) {
            level[leaf] = 0;
        }
        for (int[] row = leaves; row.length > 0; ) {
            levels.add(row);
            for (int s : row) {
                for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
                    if (level[graph.to(c)] == level[s]) {
                        return false;
                    } else if (level[graph.to(c)] == NONE) {
                        level[graph.to(c)] = height();
                    }
                }
            }
            row = Arrays.stream(byGuid).filter(s -> level[s] == height()).toArray();
        }
        return true;
    }

    private void findSubtrees(int[] leaves) {
        subtrees.clear();
        int[] stack = new int[level.length];
        for (int n = 0; n < height(); n++) {
            int[] subtree = new int[level.length];
            Arrays.fill(subtree, NONE);
            for (int rank = 0; rank < leaves.length; rank++) {
                if (subtree[leaves[rank]] == NONE) {
                    subtree[leaves[rank]] = rank;
                    stack[0] = leaves[rank];
                    flood(subtree, n, stack);
                }
            }
            subtrees.add(subtree);
        }
    }

    private void flood(int[] subtree, int topLevel, int[] stack) {
        for (int size = 1; size > 0; ) {
            int s = stack[--size];
            for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
                int t = graph.to(c);
                if (level[t] <= topLevel && subtree[t] == NONE) {
                    subtree[t] = subtree[s];
                    stack[size++] = t;
                }
            }
        }
    }

    /** Needs the positions of the level above. Tells whether all subtrees of this level are cabled alike. */
    private boolean findPositions(int n) {
        int[][] parents = new int[level.length][];
        for (int s : levels.get(n)) {
            parents[s] = sortUplinks(s);
        }
        int[] subtree = subtrees.get(n);
        int[] row = sorted(
                levels.get(n),
                (a, b) -> subtree[a] != subtree[b]
                        ? Integer.compare(subtree[a], subtree[b])
                        : Arrays.compare(parents[a], parents[b]));
        int width = (int)
                Arrays.stream(row).filter(s -> subtree[s] == subtree[row[0]]).count();
        for (int i = 0; i < row.length; i++) {
            position[row[i]] = i % width;
            boolean startsSubtree = i == 0 || subtree[row[i]] != subtree[row[i - 1]];
            if (startsSubtree != (i % width == 0) || !Arrays.equals(parents[row[i]], parents[row[i % width]])) {
                return false;
            }
        }
        return row.length % width == 0 && hasEqualUplinks(row);
    }

    /** Orders the uplinks round by round, one to each parent a round, and returns the positions that they lead to. */
    private int[] sortUplinks(int s) {
        int first = graph.firstChannel(s);
        int ports = graph.firstChannel(s + 1) - first;
        int[] cablesTo = new int[level[s] + 1 < height() ? levels.get(level[s] + 1).length : 0];
        long[] keys = new long[ports];
        int count = 0;
        for (int i = 0; i < ports; i++) {
            int parent = graph.to(first + i);
            if (level[parent] > level[s]) {
                long round = cablesTo[position[parent]]++;
                keys[count++] = (round * cablesTo.length + position[parent]) * ports + i;
            }
        }
        Arrays.sort(keys, 0, count);
        uplinks[s] = new int[count];
        int[] parents = new int[count];
        for (int i = 0; i < count; i++) {
            uplinks[s][i] = first + (int) (keys[i] % ports);
            parents[i] = position[graph.to(uplinks[s][i])];
        }
        return parents;
    }

    private boolean hasEqualUplinks(int[] row) {
        int[] model = uplinks[row[0]];
        for (int s : row) {
            if (uplinks[s].length != model.length) {
                return false;
            }
            for (int c : uplinks[s]) {
                if (gbps(c) != gbps(model[0])) {
                    return false;
                }
            }
        }
        return true;
    }

    private double gbps(int channel) {
        return graph.exit(channel).link().rate().dataGbps();
    }

    private static int[] sorted(int[] switches, Comparator<Integer> order) {
        return Arrays.stream(switches)
                .boxed()
                .sorted(order)
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
