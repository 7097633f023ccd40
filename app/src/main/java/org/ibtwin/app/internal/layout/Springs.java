package org.ibtwin.app.internal.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.ibtwin.app.internal.layout.Layout.Place;

/**
 * Any other graph: distances on the page follow those in hops, as nearly as they can. One pair after another is moved
 * towards its distance, by ever smaller steps, which is stress minimisation by stochastic gradient descent.
 */
final class Springs implements Plane {
    /** A large graph keeps its distances only to so many switches, and to its neighbours. */
    private static final int MOST_PIVOTS = 150;

    private static final int ROUNDS = 30;
    private static final double LAST_STEP = 0.05;
    private static final double LEAST_HOP = 1.5;
    private static final double AREA_PER_SWITCH = 4;
    private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

    private final Graph graph;
    private final Random random = new Random(1);
    private final double[] x;
    private final double[] y;

    private record Spring(int a, int b, int hops) {}

    private record Cell(long column, long row) {}

    Springs(Graph graph) {
        this.graph = graph;
        x = random.doubles(graph.size()).toArray();
        y = random.doubles(graph.size()).toArray();
    }

    @Override
    public Layout.Kind kind() {
        return Layout.Kind.GRAPH;
    }

    @Override
    public void draw(Board board) {
        List<Spring> springs = springs();
        double longest = springs.stream().mapToInt(Spring::hops).max().orElse(1);
        double firstStep = longest * longest;
        for (int round = 0; round < ROUNDS; round++) {
            double step = firstStep * Math.pow(LAST_STEP / firstStep, round / (ROUNDS - 1.0));
            springs.forEach(spring -> relax(spring, step));
        }
        double scale = Math.max(LEAST_HOP, Math.sqrt(AREA_PER_SWITCH * graph.size()) / longest);
        Map<Cell, List<Place>> taken = new HashMap<>();
        for (int at = 0; at < graph.size(); at++) {
            Place place = nearestFree(scale * x[at], scale * y[at], board.newCluster(), taken);
            taken.computeIfAbsent(cellOf(place, 0, 0), _ -> new ArrayList<>()).add(place);
            board.put(graph.node(at), place);
        }
    }

    private List<Spring> springs() {
        List<Integer> shuffled = new ArrayList<>(graph.all().boxed().toList());
        Collections.shuffle(shuffled, random);
        List<Spring> springs = new ArrayList<>();
        for (int pivot : shuffled.subList(0, Math.min(MOST_PIVOTS, graph.size()))) {
            int[] hops = graph.hopsFrom(pivot);
            graph.all().filter(at -> hops[at] > 1).forEach(at -> springs.add(new Spring(pivot, at, hops[at])));
        }
        graph.all().forEach(a -> Arrays.stream(graph.neighbours(a)).forEach(b -> springs.add(new Spring(a, b, 1))));
        Collections.shuffle(springs, random);
        return springs;
    }

    private void relax(Spring spring, double step) {
        double dx = x[spring.a] - x[spring.b];
        double dy = y[spring.a] - y[spring.b];
        double distance = Math.max(Math.sqrt(dx * dx + dy * dy), Double.MIN_NORMAL);
        double pull = Math.min(1, step / spring.hops / spring.hops) * (distance - spring.hops) / 2;
        x[spring.a] -= pull * (dx / distance);
        y[spring.a] -= pull * (dy / distance);
        x[spring.b] += pull * (dx / distance);
        y[spring.b] += pull * (dy / distance);
    }

    /** Spirals out from a point until no switch is too near. */
    private static Place nearestFree(double x, double y, int cluster, Map<Cell, List<Place>> taken) {
        for (int turn = 0; ; turn++) {
            double radius = 0.3 * Math.sqrt(turn);
            double angle = turn * GOLDEN_ANGLE;
            Place place = new Place(x + radius * Math.cos(angle), y + radius * Math.sin(angle), 1, cluster);
            if (isFree(place, taken)) {
                return place;
            }
        }
    }

    private static boolean isFree(Place place, Map<Cell, List<Place>> taken) {
        for (int across = -1; across <= 1; across++) {
            for (int down = -1; down <= 1; down++) {
                for (Place other : taken.getOrDefault(cellOf(place, across, down), List.of())) {
                    if (Math.hypot(other.x() - place.x(), other.y() - place.y()) < 1) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private static Cell cellOf(Place place, int across, int down) {
        return new Cell((long) Math.floor(place.x()) + across, (long) Math.floor(place.y()) + down);
    }
}
