package org.ibtwin.routing.internal.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.routing.internal.auto.Shapes.RATE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.Routing;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.routing.score.Scorer;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AutoQualityTest {
    static Stream<Fabric> fullTrees() {
        return Stream.of(Fabrics.fatTree2(10, RATE), Fabrics.fatTree3(6, RATE), Shapes.twoLevels(6, 6, 3, 2));
    }

    static Stream<Fabric> treesWithFourWays() {
        Fabric twoLevels = Fabrics.fatTree2(12, RATE);
        return Stream.of(twoLevels, Fabrics.fatTree3(8, RATE), Fabrics.damaged(twoLevels, 2, 1));
    }

    static Stream<Fabric> meshes() {
        return Stream.of(Fabrics.torus(2, RATE, 7), Fabrics.torus(1, RATE, 6, 6), Shapes.dragonfly(4, 2, 2));
    }

    @ParameterizedTest
    @MethodSource("fullTrees")
    void noShiftSharesAChannelOfAFullTreeHoweverItIsPlugged(Fabric tree) {
        Fabric fabric = Shapes.shuffled(tree, 1);
        Paths paths = Paths.of(fabric);
        List<Port> hosts = fabric.hostPorts().stream()
                .sorted(Comparator.comparingLong(
                                (Port host) -> host.peer().node().guid())
                        .thenComparingInt(host -> host.peer().number()))
                .toList();
        assertNoShiftSharesAChannel(paths, hosts);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void shiftsByHostNameShareNoChannelWhereGuidsMixThePods(long seed) {
        Fabric fabric = Shapes.withMixedGuids(Fabrics.fatTree3(6, RATE), seed);
        assertNoShiftSharesAChannel(Paths.of(fabric), fabric.hostPorts());
    }

    @Test
    void onADamagedTreeTheHostsThatGoByOneSpineTakeItsParallelCablesInTurn() {
        Fabric fabric = Fabrics.damaged(Fabrics.trunkedTree(6, 3, 4, RATE), 3, 1);
        ForwardingTables tables =
                Router.route(fabric, RoutingOptions.defaults()).routes().tables();
        Node leaf = fabric.hostPorts().getFirst().peer().node();

        Map<Node, List<Port>> exitsBySpine = fabric.hostPorts().stream()
                .map(host -> leaf.port(tables.port(leaf.switchIndex(), host.lid())))
                .filter(exit -> exit.peer().node().isSwitch())
                .collect(Collectors.groupingBy(exit -> exit.peer().node()));

        assertThat(exitsBySpine).hasSize(3).allSatisfy((_, exits) -> {
            for (int first = 0; first + 3 <= exits.size(); first++) {
                assertThat(exits.subList(first, first + 3)).doesNotHaveDuplicates();
            }
        });
    }

    @Test
    void aTaperedTreeLoadsAllChannelsEqually() {
        // Each of 5 leaves exchanges 6 * 24 pairs each way, over 3 cables.
        assertThat(Paths.of(Shapes.twoLevels(5, 6, 3, 1)).loads(0).values())
                .hasSize(2 * 5 * 3)
                .containsOnly(6 * 24 / 3);
    }

    @Test
    void aHalfEmptyTreeUsesAllItsSpines() {
        Map<Port, Integer> loads = Paths.of(Shapes.twoLevels(8, 2, 4, 1)).loads(0);
        assertThat(loads.keySet().stream().map(Port::node).distinct()).hasSize(8 + 4);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aLostCableDoublesNoChannelsLoadAndCostsLittleBandwidth(long seed) {
        Fabric whole = Fabrics.fatTree2(16, RATE);
        Paths paths = Paths.of(Fabrics.damaged(whole, 1, seed));
        int pairsPerHost = 128 - 8;
        assertThat(Collections.max(paths.loads(0).values())).isLessThan(pairsPerHost * 7 / 4);
        assertThat(bandwidth(paths)).isGreaterThan(0.97 * bandwidth(Paths.of(whole)));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aDamagedTreeKeepsShortestPathsOnOneLane(long seed) {
        Paths paths = Paths.of(Fabrics.damaged(Fabrics.fatTree3(8, RATE), 4, seed), 4);
        assertThat(paths.detours()).isZero();
        assertThat(paths.routes().virtualLanes()).isOne();
    }

    @Test
    void parallelCablesShareTheTrafficByTheirRates() {
        Sketch sketch = new Sketch(RATE);
        NodeBuilder left = sketch.addSwitch("left", 64, 60);
        NodeBuilder right = sketch.addSwitch("right", 64, 60);
        sketch.connect(left, right, "1xEDR");
        sketch.connect(left, right, "4xEDR");
        Paths.of(sketch.build()).loads(0).forEach((exit, pairs) -> {
            double fairPairs = 60 * 60 * exit.link().rate().width() / 5.0;
            assertThat((double) pairs).isBetween(0.85 * fairPairs, 1.15 * fairPairs);
        });
    }

    @Test
    void twoFastHopsBeatOneCrawlingCable() {
        Sketch sketch = new Sketch(RATE);
        NodeBuilder left = sketch.addSwitch("left", 8, 2);
        NodeBuilder right = sketch.addSwitch("right", 8, 2);
        NodeBuilder middle = sketch.addSwitch("middle", 8, 0);
        sketch.connect(left, right, "1xSDR");
        sketch.connect(left, middle);
        sketch.connect(middle, right);
        assertThat(Paths.of(sketch.build()).loads(0).keySet())
                .extracting(exit -> exit.link().rate().toString())
                .containsOnly(RATE);
    }

    @ParameterizedTest
    @MethodSource("treesWithFourWays")
    void theLidsOfOnePortShareNoChannel(Fabric tree) {
        Fabric fabric = LidAssignment.complete(tree, 2).fabric();
        Paths paths = Paths.of(fabric);
        for (Port source : fabric.hostPorts()) {
            for (Port target : fabric.hostPorts()) {
                List<Port> used = new ArrayList<>();
                for (int offset = 0; offset < 4; offset++) {
                    used.addAll(paths.between(source, target, offset));
                }
                assertThat(used).doesNotHaveDuplicates();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("treesWithFourWays")
    void furtherLidsLeaveTheBaseLidsAsTheyWere(Fabric tree) {
        assertThat(Paths.of(LidAssignment.complete(tree, 2).fabric()).loads(0).values())
                .containsExactlyInAnyOrderElementsOf(Paths.of(tree).loads(0).values());
    }

    @ParameterizedTest
    @MethodSource("meshes")
    void enoughLanesMakeAllPathsShortest(Fabric mesh) {
        Routing routing = Router.route(mesh, RoutingOptions.defaults().withVirtualLanes(8));
        Paths paths = new Paths(routing.routes());
        paths.assertDeliveredWithoutCreditLoop();
        assertThat(Paths.of(mesh).detours()).isPositive();
        assertThat(paths.detours()).isZero();
        assertThat(routing.notices()).isEmpty();
    }

    @Test
    void tooFewLanesShortenWhatTheyCanAndSaySo() {
        Fabric torus = Fabrics.torus(1, RATE, 7, 7);
        Routing routing = Router.route(torus, RoutingOptions.defaults().withVirtualLanes(2));
        Paths paths = new Paths(routing.routes());
        paths.assertDeliveredWithoutCreditLoop();
        assertThat(paths.detours()).isBetween(1, Paths.of(torus).detours() / 2);
        assertThat(routing.notices()).extracting(Notice::code).containsExactly("too-few-lanes");
    }

    private static void assertNoShiftSharesAChannel(Paths paths, List<Port> hosts) {
        for (int shift = 1; shift < hosts.size(); shift++) {
            List<Port> used = new ArrayList<>();
            for (int i = 0; i < hosts.size(); i++) {
                used.addAll(paths.between(hosts.get(i), hosts.get((i + shift) % hosts.size()), 0));
            }
            assertThat(used).doesNotHaveDuplicates();
        }
    }

    private static double bandwidth(Paths paths) {
        return new Scorer(paths.routes().tables()).bandwidth().effectiveBisection();
    }
}
