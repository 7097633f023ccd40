package org.ibtwin.twin.internal.study;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;
import org.ibtwin.twin.internal.scenario.Load;
import org.ibtwin.twin.internal.scenario.Planner;
import org.ibtwin.twin.internal.scenario.Scenario;

/** Which ports of a scenario must be joined by working cables for its traffic to flow. */
final class Needs {
    /** Each is a set of ranks that talk among themselves, and a rank is its first and its second port. */
    private final List<List<List<Port>>> circles = new ArrayList<>();

    private final Fabric fabric;

    Needs(Scenario scenario) {
        this.fabric = scenario.fabric().fabric();
        for (Planner.Plan plan : Planner.plansOf(scenario)) {
            List<List<Port>> ranks = plan.setup().portsByRank();
            if (plan.activity().load() instanceof Load.OfStreams load) {
                load.streams().streams().stream()
                        .flatMap(stream -> stream.channels().stream())
                        .filter(channel -> channel.source() != channel.destination())
                        .forEach(channel ->
                                circles.add(List.of(ranks.get(channel.source()), ranks.get(channel.destination()))));
            } else {
                circles.add(ranks);
            }
        }
    }

    /** Tells whether any two ranks that talk still have a way between their first ports, or between their second. */
    boolean areMetWithout(BitSet deadLinks) {
        int[] parents = IntStream.range(0, fabric.ports().size()).toArray();
        for (Link link : fabric.links()) {
            if (!deadLinks.get(link.index())) {
                parents[root(parents, link.a())] = root(parents, link.b());
            }
        }
        return circles.stream().allMatch(ranks -> areJoined(ranks, parents));
    }

    private record Place(int firstPart, int secondPart) {}

    private static boolean areJoined(List<List<Port>> ranks, int[] parents) {
        List<Place> places = ranks.stream()
                .map(ports -> new Place(root(parents, ports.getFirst()), root(parents, ports.getLast())))
                .distinct()
                .toList();
        return places.stream()
                .allMatch(
                        a -> places.stream().allMatch(b -> a.firstPart == b.firstPart || a.secondPart == b.secondPart));
    }

    /** All ports of a switch count as its port 0. An adapter joins nothing. */
    private static int root(int[] parents, Port port) {
        int at = port.node().isSwitch() ? port.node().port(0).index() : port.index();
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }
}
