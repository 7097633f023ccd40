package org.ibtwin.app.internal.layout;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.ibtwin.app.internal.layout.Layout.Group;
import org.ibtwin.app.internal.layout.Layout.Place;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Shape;

/** Chooses the kind of layout by the largest part, draws each part, and sets the parts side by side. */
final class Planner {
    /** So few switches read best as a row, however they are cabled. */
    private static final int FEW_SWITCHES = 2;
    /** Tiers suit a fabric that is no tree, such as a dragonfly+, if at most this share of its cables join leaves. */
    private static final double BETWEEN_LEAVES = 0.1;
    /** More levels than this are mere distances from the few switches that have hosts. */
    private static final int MOST_LEVELS = 4;

    /** The gap between parts, as a share of the widest. */
    private static final double GAP = 0.04;

    private static final double WIDTH_TO_HEIGHT = 1.5;

    private final Shape shape;
    private final List<Graph> parts;
    private final Board board;
    private final EndNodes endNodes;

    Planner(Fabric fabric) {
        shape = Shape.of(fabric);
        parts = shape.parts().stream()
                .map(part -> new Graph(part.switches()))
                .filter(graph -> graph.size() > 0)
                .toList();
        board = new Board(fabric);
        endNodes = new EndNodes(fabric, board);
    }

    Layout plan() {
        if (parts.isEmpty() || parts.getFirst().size() <= FEW_SWITCHES || shape.isTree()) {
            return inTiers();
        }
        Plane largest = planeOf(parts.getFirst());
        return largest.kind() == Layout.Kind.GRAPH && hasTiers(parts.getFirst()) ? inTiers() : inPlane(largest);
    }

    private boolean hasTiers(Graph graph) {
        long cables = graph.all().flatMap(graph::cables).count();
        long betweenLeaves = graph.all()
                .filter(at -> shape.level(graph.node(at)) == 1)
                .flatMap(graph::cables)
                .filter(far -> shape.level(graph.node(far)) == 1)
                .count();
        return betweenLeaves <= BETWEEN_LEAVES * cables
                && shape.switchesPerLevel().size() <= MOST_LEVELS;
    }

    private static Plane planeOf(Graph graph) {
        return Optional.<Plane>empty()
                .or(() -> Torus.of(graph))
                .or(() -> Dragonfly.of(graph))
                .orElseGet(() -> new Springs(graph));
    }

    private Layout inTiers() {
        List<List<Node>> drawn = new ArrayList<>();
        for (Graph graph : parts) {
            new Tiers(graph, shape, endNodes.leafWidth(), board).draw();
            drawn.add(endNodes.hangBelow(graph.nodes(), shape));
        }
        arrange(drawn, false);
        return board.finish(
                Layout.Kind.TIERS, Tiers.named(shape.switchesPerLevel().size()));
    }

    private Layout inPlane(Plane largest) {
        List<List<Node>> drawn = new ArrayList<>();
        for (Graph graph : parts) {
            (drawn.isEmpty() ? largest : planeOf(graph)).draw(board);
            drawn.add(endNodes.ring(graph.nodes()));
        }
        arrange(drawn, true);
        return board.finish(largest.kind(), List.of());
    }

    /** Moves the parts into one row, or into several, and frames them if there is more than one. */
    private void arrange(List<List<Node>> withSwitches, boolean wraps) {
        List<List<Node>> drawn = new ArrayList<>(withSwitches);
        List<Node> loose = endNodes.lineUpLoose();
        if (!loose.isEmpty()) {
            drawn.add(loose);
        }
        if (drawn.size() > 1) {
            withSwitches.forEach(part -> board.numberedGroup(Group.Kind.PART, "Part", part));
            if (!loose.isEmpty()) {
                board.group(Group.Kind.PART, "No switch", loose);
            }
        }
        shelve(drawn, wraps);
    }

    private void shelve(List<List<Node>> drawn, boolean wraps) {
        List<Box> boxes = drawn.stream().map(this::boxOf).toList();
        double widest = boxes.stream().mapToDouble(Box::width).max().orElse(0);
        double gap = Math.max(wraps ? 1.5 : 0.5, GAP * widest);
        double area = boxes.stream()
                .mapToDouble(box -> (box.width + gap) * (box.height + gap))
                .sum();
        double shelfWidth = wraps ? Math.max(widest, Math.sqrt(WIDTH_TO_HEIGHT * area)) : Double.POSITIVE_INFINITY;
        double x = 0;
        double shelfTop = 0;
        double shelfBottom = 0;
        for (int i = 0; i < boxes.size(); i++) {
            Box box = boxes.get(i);
            if (x > shelfWidth) {
                x = 0;
                shelfTop = shelfBottom + gap;
            }
            board.shift(drawn.get(i), x - box.left, wraps ? shelfTop - box.top : 0);
            x += box.width + gap;
            shelfBottom = Math.max(shelfBottom, shelfTop + box.height);
        }
    }

    private record Box(double left, double top, double width, double height) {}

    private Box boxOf(List<Node> nodes) {
        DoubleSummaryStatistics xs = span(nodes, Place::x);
        DoubleSummaryStatistics ys = span(nodes, Place::y);
        return new Box(xs.getMin(), ys.getMin(), xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin());
    }

    private DoubleSummaryStatistics span(List<Node> nodes, ToDoubleFunction<Place> axis) {
        DoubleSummaryStatistics edges = new DoubleSummaryStatistics();
        for (Node node : nodes) {
            Place place = board.placeOf(node);
            edges.accept(axis.applyAsDouble(place) - place.room() / 2);
            edges.accept(axis.applyAsDouble(place) + place.room() / 2);
        }
        return edges;
    }
}
