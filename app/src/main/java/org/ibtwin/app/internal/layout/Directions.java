package org.ibtwin.app.internal.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Sorts the cables of a torus, mesh or hypercube by dimension. Opposite sides of a square are parallel, which gathers
 * the cables into slices. Two slices that never meet in a square belong to one dimension. Neither step misses a cable
 * that is gone, and a stray one, being in no square, belongs to no dimension.
 */
final class Directions {
    static final int NONE = -1;

    /** Two switches of a grid have at most two neighbours in common that are not cabled to each other. */
    private static final int MOST_SQUARES_PER_CORNER = 2;

    private final Graph graph;
    /** By switch, where its neighbours start in the numbering of edges. */
    private final int[] firstEdge;

    private final Sets parallel;
    private final List<int[]> corners = new ArrayList<>();
    private int[] dimensionOfEdge = {};

    private Directions(Graph graph) {
        this.graph = graph;
        firstEdge = new int[graph.size() + 1];
        graph.all().forEach(at -> firstEdge[at + 1] = firstEdge[at] + graph.neighbours(at).length);
        parallel = new Sets(firstEdge[graph.size()]);
    }

    /** Returns nothing if the cables are far too dense for a grid. */
    static Optional<Directions> of(Graph graph) {
        Directions directions = new Directions(graph);
        if (!graph.all().allMatch(directions::findSquaresAt)) {
            return Optional.empty();
        }
        directions.gatherSlices();
        return Optional.of(directions);
    }

    int dimensions() {
        return Arrays.stream(dimensionOfEdge).max().orElse(NONE) + 1;
    }

    int dimensionOf(int a, int b) {
        return dimensionOfEdge[edge(a, b)];
    }

    /** Finds the squares without a diagonal whose least switch is {@code a}. */
    private boolean findSquaresAt(int a) {
        int[] around = Arrays.stream(graph.neighbours(a)).filter(far -> far > a).toArray();
        for (int i = 0; i < around.length; i++) {
            for (int j = 0; j < i; j++) {
                if (!graph.joins(around[i], around[j])
                        && addSquares(a, around[i], around[j]) > MOST_SQUARES_PER_CORNER) {
                    return false;
                }
            }
        }
        return true;
    }

    private int addSquares(int a, int b, int c) {
        int squares = 0;
        for (int opposite : graph.neighbours(b)) {
            if (opposite > a && graph.joins(opposite, c) && !graph.joins(opposite, a)) {
                parallel.join(edge(a, b), edge(c, opposite));
                parallel.join(edge(a, c), edge(b, opposite));
                corners.add(new int[] {edge(a, b), edge(a, c)});
                squares++;
            }
        }
        return squares;
    }

    private void gatherSlices() {
        int[] sliceOfEdge = parallel.numbered();
        BitSet[] meets = new BitSet[sliceOfEdge.length];
        Arrays.setAll(meets, _ -> new BitSet());
        for (int[] corner : corners) {
            meets[sliceOfEdge[corner[0]]].set(sliceOfEdge[corner[1]]);
            meets[sliceOfEdge[corner[1]]].set(sliceOfEdge[corner[0]]);
        }
        List<BitSet> dimensions = new ArrayList<>();
        int[] dimensionOfSlice = new int[meets.length];
        for (int slice = 0; slice < meets.length; slice++) {
            dimensionOfSlice[slice] = meets[slice].isEmpty() ? NONE : join(slice, meets[slice], dimensions);
        }
        dimensionOfEdge =
                Arrays.stream(sliceOfEdge).map(slice -> dimensionOfSlice[slice]).toArray();
    }

    /** Adds a slice to the first dimension that it does not cross, or to a new one, and returns which. */
    private static int join(int slice, BitSet crossed, List<BitSet> dimensions) {
        int dimension = 0;
        while (dimension < dimensions.size() && dimensions.get(dimension).intersects(crossed)) {
            dimension++;
        }
        if (dimension == dimensions.size()) {
            dimensions.add(new BitSet());
        }
        dimensions.get(dimension).set(slice);
        return dimension;
    }

    private int edge(int a, int b) {
        int least = Math.min(a, b);
        return firstEdge[least] + Arrays.binarySearch(graph.neighbours(least), Math.max(a, b));
    }
}
