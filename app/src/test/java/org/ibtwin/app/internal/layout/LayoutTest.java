package org.ibtwin.app.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.app.internal.layout.Layout.Group;
import org.ibtwin.app.internal.layout.Layout.Kind;
import org.ibtwin.app.internal.layout.Layout.Place;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
    private static final String RATE = "4xHDR";

    @ParameterizedTest
    @ValueSource(ints = {0, 12})
    void aFatTreeHasItsPodsAndPlanesWhateverItsNamesAndThoughCablesAreMissing(int pulled) {
        Fabric fabric = disguised(Fabrics.damaged(Fabrics.fatTree3(8, RATE), pulled, 1));

        Layout layout = Layout.of(fabric);

        assertThat(layout.tiers())
                .extracting(Layout.Tier::name)
                .containsExactly("Adapters", "Leaves", "Spines", "Cores");
        assertThat(groups(layout, Group.Kind.POD))
                .hasSize(8)
                .allMatch(pod -> pod.nodes().size() == 8);
        assertThat(row(fabric, layout, 3).map(Place::cluster).distinct()).hasSize(4);
        assertTidy(fabric, layout);
    }

    @Test
    void aPlainTreeHasNoCrossings() {
        Sketch sketch = new Sketch(RATE);
        List<NodeBuilder> level = List.of(sketch.addSwitch("root", 4, 0));
        for (int depth = 1; depth <= 3; depth++) {
            List<NodeBuilder> children = new ArrayList<>();
            for (int i = 0; i < 3 * level.size(); i++) {
                children.add(sketch.addSwitch("child", 4, depth == 3 ? 3 : 0));
                sketch.connect(level.get(i / 3), children.getLast());
            }
            level = children;
        }
        Fabric fabric = disguised(sketch.build());

        assertThat(crossings(fabric, Layout.of(fabric))).isZero();
    }

    @Test
    void namesDecideTheOrderWhereCablesDoNot() {
        Sketch sketch = new Sketch(RATE);
        NodeBuilder spine = sketch.addSwitch("spine", 4, 0);
        Stream.of("leaf10", "leaf9", "leaf1").forEach(name -> sketch.connect(sketch.addSwitch(name, 4, 3), spine));
        Fabric fabric = sketch.build();

        Layout layout = Layout.of(fabric);

        assertThat(fabric.switches().stream()
                        .skip(1)
                        .sorted(Comparator.comparingDouble(
                                leaf -> layout.placeOf(leaf).x())))
                .extracting(Node::name)
                .containsExactly("leaf1", "leaf9", "leaf10");
    }

    @Test
    void theChipsOfADirectorStandTogetherUnderItsName() {
        Fabric fabric = real("sat11-director-putty-hdr.txt");

        Layout layout = Layout.of(fabric);

        assertThat(groups(layout, Group.Kind.DIRECTOR))
                .hasSize(4)
                .allMatch(director -> director.nodes().size() == 60)
                .allMatch(director -> director.nodes().stream()
                        .allMatch(chip -> chip.description().startsWith("MF0;" + director.name() + ":MCS8500/")));
        assertTidy(fabric, layout);
    }

    @Test
    void selenesPodsAreItsGroupsOfTenSpines() {
        Fabric fabric = real("selene-compute-hdr.txt");

        Layout layout = Layout.of(fabric);

        assertThat(groups(layout, Group.Kind.POD))
                .extracting(pod -> pod.nodes().stream()
                        .filter(node -> node.name().startsWith("CSPINE"))
                        .count())
                .isEqualTo(Collections.nCopies(32, 10L));
        assertTidy(fabric, layout);
    }

    @ParameterizedTest
    @ValueSource(strings = {"6 5", "3 3", "4 4", "7 2", "4 4 4", "5 4 3"})
    void aTorusIsAGridInWhichOneCableClosesEachRing(String shape) {
        int[] lengths = Stream.of(shape.split(" ")).mapToInt(Integer::parseInt).toArray();
        Fabric fabric = disguised(Fabrics.torus(2, RATE, lengths));

        Layout layout = Layout.of(fabric);

        int switches = fabric.switches().size();
        assertThat(layout.kind()).isEqualTo(Kind.TORUS);
        assertThat(layout.curved())
                .hasSize(IntStream.of(lengths)
                        .filter(length -> length > 2)
                        .map(length -> switches / length)
                        .sum());
        assertThat(switchLinks(fabric)
                        .filter(link -> !layout.curved().contains(link))
                        .map(link -> Math.round(1e6 * lengthOf(link, layout)))
                        .distinct())
                .hasSize(lengths.length);
        assertTidy(fabric, layout);
    }

    @Test
    void aTorusIsKnownThoughCablesAreMissing() {
        for (int seed = 0; seed < 10; seed++) {
            Fabric fabric = disguised(Fabrics.damaged(Fabrics.torus(1, RATE, 6, 5, 4), 10, seed));

            assertThat(Layout.of(fabric).kind()).as("seed %d", seed).isEqualTo(Kind.TORUS);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 6})
    void aDragonflyHasItsGroups(int pulled) {
        Sketch sketch = new Sketch(RATE);
        List<NodeBuilder> all = IntStream.range(0, 9 * 8)
                .mapToObj(at -> sketch.addSwitch("group" + at / 8, 12, 2))
                .toList();
        for (int a = 0; a < all.size(); a++) {
            for (int b = 0; b < a; b++) {
                if (a / 8 == b / 8 || (a % 8 == b / 8 && b % 8 == a / 8 - 1)) {
                    sketch.connect(all.get(a), all.get(b));
                }
            }
        }
        Fabric fabric = Fabrics.damaged(sketch.build(), pulled, 1);

        Layout layout = Layout.of(fabric);

        assertThat(layout.kind()).isEqualTo(Kind.DRAGONFLY);
        assertThat(groups(layout, Group.Kind.GROUP))
                .hasSize(9)
                .allMatch(group ->
                        group.nodes().stream().map(Node::description).distinct().count() == 1);
        assertTidy(fabric, layout);
    }

    @Test
    void aRingIsRound() {
        Fabric fabric = disguised(Fabrics.torus(1, RATE, 12));

        Layout layout = Layout.of(fabric);

        double first = lengthOf(switchLinks(fabric).findFirst().orElseThrow(), layout);
        assertThat(switchLinks(fabric))
                .allSatisfy(link -> assertThat(lengthOf(link, layout)).isCloseTo(first, within(first / 10)));
        assertThat(crossings(fabric, layout)).isZero();
    }

    @Test
    void partsAndAdaptersWithNoSwitchStandApart() {
        Sketch sketch = new Sketch(RATE);
        sketch.connect(sketch.addSwitch("a", 8, 4), sketch.addSwitch("b", 8, 4));
        sketch.addSwitch("c", 8, 2);
        sketch.connect(sketch.addHost(), sketch.addHost());
        sketch.addHost();
        Fabric fabric = sketch.build();

        Layout layout = Layout.of(fabric);

        assertThat(groups(layout, Group.Kind.PART))
                .extracting(part -> part.name() + ": " + part.nodes().size())
                .containsExactly("Part 1: 10", "Part 2: 3", "No switch: 3");
        assertTidy(fabric, layout);
    }

    @Test
    void anyFabricGetsATidyLayoutAndAlwaysTheSame() {
        for (int seed = 0; seed < 60; seed++) {
            Fabric whole = List.of(Fabrics.random(seed), Fabrics.fatTree3(4, RATE), Fabrics.torus(2, RATE, 4, 3))
                    .get(seed % 3);
            Random random = new Random(seed);
            double share = random.nextDouble(0.6);
            Fabric fabric = whole.without(whole.links().stream()
                    .filter(_ -> random.nextDouble() < share)
                    .toList());

            Layout layout = Layout.of(fabric);

            assertTidy(fabric, layout);
            assertThat(Layout.of(fabric)).as("seed %d", seed).isEqualTo(layout);
        }
    }

    /** No node is in another's room, and no frame holds a switch that is not its own. */
    private static void assertTidy(Fabric fabric, Layout layout) {
        assertThat(layout.places()).allMatch(at -> Double.isFinite(at.x() + at.y()) && at.room() > 0);
        assertApart(fabric.switches(), layout);
        assertApart(fabric.nodes(NodeKind.ADAPTER), layout);
        for (Group group : layout.groups()) {
            if (group.kind() != Group.Kind.GROUP) {
                var xs = group.nodes().stream()
                        .mapToDouble(node -> layout.placeOf(node).x())
                        .summaryStatistics();
                var ys = group.nodes().stream()
                        .mapToDouble(node -> layout.placeOf(node).y())
                        .summaryStatistics();
                assertThat(fabric.switches().stream().filter(node -> {
                            Place at = layout.placeOf(node);
                            return xs.getMin() <= at.x()
                                    && at.x() <= xs.getMax()
                                    && ys.getMin() <= at.y()
                                    && at.y() <= ys.getMax();
                        }))
                        .as(group.name())
                        .isSubsetOf(group.nodes());
            }
        }
    }

    private static void assertApart(List<Node> nodes, Layout layout) {
        Place[] places = nodes.stream().map(layout::placeOf).toArray(Place[]::new);
        List<String> tooNear = new ArrayList<>();
        for (int i = 0; i < places.length; i++) {
            for (int j = 0; j < i; j++) {
                double dx = places[i].x() - places[j].x();
                double dy = places[i].y() - places[j].y();
                double needed = 0.9 * (places[i].room() + places[j].room()) / 2;
                // In tiers, room is a width.
                if ((layout.kind() != Kind.TIERS || dy == 0) && dx * dx + dy * dy < needed * needed) {
                    tooNear.add(nodes.get(i) + " and " + nodes.get(j));
                }
            }
        }
        assertThat(tooNear).isEmpty();
    }

    private static long crossings(Fabric fabric, Layout layout) {
        List<List<Place>> lines = switchLinks(fabric)
                .map(link -> List.of(
                        layout.placeOf(link.a().node()), layout.placeOf(link.b().node())))
                .toList();
        return lines.stream()
                .flatMap(one -> lines.stream().filter(other -> straddles(one, other) && straddles(other, one)))
                .count();
    }

    private static boolean straddles(List<Place> line, List<Place> ends) {
        Place from = line.getFirst();
        Place to = line.getLast();
        return ends.stream()
                        .mapToDouble(end ->
                                (to.x() - from.x()) * (end.y() - from.y()) - (to.y() - from.y()) * (end.x() - from.x()))
                        .reduce(1, (a, b) -> a * b)
                < -1e-9;
    }

    private static double lengthOf(Link link, Layout layout) {
        Place a = layout.placeOf(link.a().node());
        Place b = layout.placeOf(link.b().node());
        return Math.hypot(a.x() - b.x(), a.y() - b.y());
    }

    /** Renames the switches at random, so that only the cables tell the shape. */
    private static Fabric disguised(Fabric fabric) {
        List<Node> shuffled = new ArrayList<>(fabric.switches());
        Collections.shuffle(shuffled, new Random(1));
        FabricBuilder copy = fabric.toBuilder();
        shuffled.forEach(node -> copy.node(node.index()).alias("box" + shuffled.indexOf(node)));
        return copy.build();
    }

    private static Stream<Place> row(Fabric fabric, Layout layout, int tier) {
        double y = layout.tiers().get(tier).y();
        return fabric.nodes().stream().map(layout::placeOf).filter(place -> place.y() == y);
    }

    private static Stream<Link> switchLinks(Fabric fabric) {
        return fabric.links().stream().filter(Link::joinsSwitches);
    }

    private static List<Group> groups(Layout layout, Group.Kind kind) {
        return layout.groups().stream().filter(group -> group.kind() == kind).toList();
    }

    private static Fabric real(String name) {
        return FabricReader.read(Corpus.file("ibnetdiscover/" + name)).fabric();
    }
}
