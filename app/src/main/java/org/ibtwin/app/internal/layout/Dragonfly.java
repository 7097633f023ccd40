package org.ibtwin.app.internal.layout;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.ibtwin.app.internal.layout.Layout.Group;
import org.ibtwin.fabric.Node;

/** Groups of switches that are cabled all to all, drawn as a ring of rings. */
final class Dragonfly implements Plane {
    private static final int LEAST_GROUPS = 3;
    /** The share of the pairs in a group that must be cabled. */
    private static final double LEAST_FULL = 0.7;

    private static final double GAP = 0.6;

    private final List<List<Node>> groups;

    private Dragonfly(List<List<Node>> groups) {
        this.groups = groups;
    }

    /** The ends of a cable within a group have the rest of it in common, and those of a global one next to nothing. */
    static Optional<Dragonfly> of(Graph graph) {
        int[] most = graph.all()
                .map(a -> graph.cables(a).map(b -> common(graph, a, b)).max().orElse(0))
                .sorted()
                .toArray();
        int usual = most[most.length / 2];
        if (usual == 0) {
            return Optional.empty();
        }
        int[] group = graph.pieces((a, b) -> 2 * common(graph, a, b) > usual);
        List<List<Node>> groups =
                graph.all().boxed().collect(groupingBy(at -> group[at], TreeMap::new, toList())).values().stream()
                        .map(members -> members.stream().map(graph::node).toList())
                        .toList();
        long pairs = groups.stream()
                .mapToLong(members -> members.size() * (members.size() - 1L))
                .sum();
        long cabled = graph.all()
                .flatMap(a -> Arrays.stream(graph.neighbours(a)).filter(b -> group[a] == group[b]))
                .count();
        // A group of n has n - 2 in common. Far more groups than that implies are mostly lone switches.
        boolean even = groups.size() <= 1.5 * graph.size() / (usual + 2);
        boolean fits = groups.size() >= LEAST_GROUPS && even && cabled >= LEAST_FULL * pairs;
        return fits ? Optional.of(new Dragonfly(groups)) : Optional.empty();
    }

    private static int common(Graph graph, int a, int b) {
        int count = 0;
        for (int third : graph.neighbours(a)) {
            count += graph.joins(b, third) ? 1 : 0;
        }
        return count;
    }

    @Override
    public Layout.Kind kind() {
        return Layout.Kind.DRAGONFLY;
    }

    @Override
    public void draw(Board board) {
        int largest = groups.stream().mapToInt(List::size).max().orElseThrow();
        double inner = radiusFor(largest, 1);
        double outer = radiusFor(groups.size(), 2 * inner + 1 + GAP);
        for (int i = 0; i < groups.size(); i++) {
            double angle = Math.TAU * i / groups.size();
            board.putInCircle(groups.get(i), outer * Math.sin(angle), -outer * Math.cos(angle), inner, 1);
            board.numberedGroup(Group.Kind.GROUP, "Group", groups.get(i));
        }
    }

    private static double radiusFor(int count, double apart) {
        return apart / 2 / Math.sin(Math.PI / count);
    }
}
