package org.ibtwin.app.internal.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.app.internal.layout.Layout.Place;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;

/** A torus, mesh or hypercube, drawn as a grid of its two longest dimensions, with the others along a slant. */
final class Torus implements Plane {
    /** The share of the grid's places that must hold a switch. */
    private static final double LEAST_FULL = 0.75;

    private static final double WIDTH_TO_HEIGHT = 1.4;
    /** The step along the slant, both across and down, that leaves each switch a room of 1. */
    private static final double SLANT = 0.75;

    private final Graph graph;
    private final List<Axis> axes;

    /** @param coordinates by switch */
    @SuppressWarnings("ArrayRecordComponent")
    private record Axis(int length, int[] coordinates) {
        /** Counts through both, back and forth, so that consecutive places are neighbours. */
        Axis times(Axis inner) {
            int[] both = new int[coordinates.length];
            Arrays.setAll(both, at -> {
                int step = inner.coordinates[at];
                return coordinates[at] * inner.length + (coordinates[at] % 2 == 0 ? step : inner.length - 1 - step);
            });
            return new Axis(length * inner.length, both);
        }
    }

    private Torus(Graph graph, List<Axis> axes) {
        this.graph = graph;
        this.axes = axes;
    }

    static Optional<Torus> of(Graph graph) {
        return Directions.of(graph).filter(found -> found.dimensions() > 1).flatMap(found -> of(graph, found));
    }

    private static Optional<Torus> of(Graph graph, Directions directions) {
        List<Axis> axes = new ArrayList<>();
        double places = 1;
        for (int dimension = 0; dimension < directions.dimensions(); dimension++) {
            axes.add(axis(graph, directions, dimension));
            places *= axes.getLast().length;
            if (axes.getLast().length < 2 || LEAST_FULL * places > graph.size()) {
                return Optional.empty();
            }
        }
        int[] place = axes.stream().reduce(Axis::times).orElseThrow().coordinates;
        boolean apart = Arrays.stream(place).distinct().count() == graph.size();
        return apart ? Optional.of(new Torus(graph, threeOf(axes))) : Optional.empty();
    }

    /** Without the cables of a dimension, the grid falls into layers. Walking from layer to layer numbers them. */
    private static Axis axis(Graph graph, Directions directions, int dimension) {
        int[] layer = graph.pieces((a, b) -> {
            int own = directions.dimensionOf(a, b);
            return own != dimension && own != Directions.NONE;
        });
        BitSet[] beside = new BitSet[Arrays.stream(layer).max().orElseThrow() + 1];
        Arrays.setAll(beside, _ -> new BitSet());
        graph.all()
                .forEach(a -> graph.cables(a)
                        .filter(b -> directions.dimensionOf(a, b) == dimension)
                        .forEach(b -> beside[layer[a]].set(layer[b])));
        int[] position = walk(beside);
        return new Axis(
                beside.length, Arrays.stream(layer).map(at -> position[at]).toArray());
    }

    /** Starts at an end if there is one, and returns each layer's place on the way. */
    private static int[] walk(BitSet[] beside) {
        int[] position = new int[beside.length];
        BitSet left = new BitSet();
        left.set(0, beside.length);
        int at = IntStream.range(0, beside.length)
                .filter(layer -> beside[layer].cardinality() == 1)
                .findFirst()
                .orElse(0);
        for (int step = 0; step < beside.length; step++) {
            position[at] = step;
            left.clear(at);
            at = beside[at].stream().filter(left::get).findFirst().orElse(left.nextSetBit(0));
        }
        return position;
    }

    /** A ring of four looks like two dimensions of two, so those are paired. All beyond the second share the slant. */
    private static List<Axis> threeOf(List<Axis> found) {
        List<Axis> axes =
                new ArrayList<>(found.stream().filter(axis -> axis.length > 2).toList());
        List<Axis> pairs = found.stream().filter(axis -> axis.length == 2).toList();
        for (int i = 0; i < pairs.size(); i += 2) {
            axes.add(i + 1 < pairs.size() ? pairs.get(i + 1).times(pairs.get(i)) : pairs.get(i));
        }
        if (axes.size() == 1) {
            axes = new ArrayList<>(pairs);
        }
        axes.sort(Comparator.comparingInt(axis -> -axis.length));
        Axis flat = new Axis(1, new int[axes.getFirst().coordinates.length]);
        return List.of(axes.get(0), axes.get(1), axes.stream().skip(2).reduce(flat, Axis::times));
    }

    @Override
    public Layout.Kind kind() {
        return Layout.Kind.TORUS;
    }

    @Override
    public void draw(Board board) {
        int depth = axes.get(2).length;
        double cell = depth == 1 ? 1.2 : SLANT * (depth + 1);
        Map<Node, Integer> numbers = new HashMap<>();
        for (int at = 0; at < graph.size(); at++) {
            double slant = SLANT * axes.get(2).coordinates[at];
            double x = axes.get(0).coordinates[at] * cell * WIDTH_TO_HEIGHT + slant;
            double y = axes.get(1).coordinates[at] * cell + slant;
            board.put(graph.node(at), new Place(x, y, 1, board.newCluster()));
            numbers.put(graph.node(at), at);
        }
        graph.nodes().stream()
                .flatMap(node -> node.linkedPorts().stream())
                .map(Port::link)
                .distinct()
                .filter(link -> link.joinsSwitches() && skips(link, numbers))
                .forEach(board::curve);
    }

    private boolean skips(Link link, Map<Node, Integer> numbers) {
        int a = numbers.getOrDefault(link.a().node(), 0);
        int b = numbers.getOrDefault(link.b().node(), 0);
        return axes.stream().anyMatch(axis -> Math.abs(axis.coordinates[a] - axis.coordinates[b]) > 1);
    }
}
