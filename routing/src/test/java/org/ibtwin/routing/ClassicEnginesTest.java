package org.ibtwin.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.score.Scorer;
import org.ibtwin.routing.trace.ShortestPaths;
import org.ibtwin.routing.trace.Trace;
import org.ibtwin.routing.verify.CreditLoop;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ClassicEnginesTest {
    static LongStream seeds() {
        return LongStream.range(0, 25);
    }

    @Test
    void minhopFormsACreditLoopOnARing() {
        Verification result = Verification.of(
                route(Fabrics.torus(1, "4xEDR", 5), RoutingEngine.MINHOP).routes());

        assertThat(result.unreachable().total()).isZero();
        assertThat(result.creditLoops()).map(CreditLoop::amongHosts).containsExactly(true);
    }

    @ParameterizedTest
    @EnumSource(names = {"MINHOP", "UPDN"})
    void balancingByEachSwitchAloneLeavesMostSpinesOfThreeLevelsIdle(RoutingEngine engine) {
        Scorer scorer =
                new Scorer(route(Fabrics.fatTree3(16, "4xEDR"), engine).routes().tables());

        // OpenSM 3.3.23 gives the same on this tree: a pod's 64 hosts reach 960 others over 8 of its 64 uplinks.
        assertThat(scorer.channelLoads().forwardingIndex()).isEqualTo(64 * 960 / 8);
    }

    @Test
    void minhopSendsTheLidsOfOnePortToDifferentSpines() {
        Fabric fabric = LidAssignment.complete(Fabrics.fatTree2(8, "4xEDR"), 2).fabric();
        ForwardingTables tables = route(fabric, RoutingEngine.MINHOP).routes().tables();
        int base = fabric.hostPorts().getLast().lid();

        assertThat(IntStream.range(base, base + 4).map(lid -> tables.port(0, lid)))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void minhopTakesAShortestPathEverywhere(long seed) {
        Fabric fabric = Fabrics.random(seed);
        Routes routes = route(fabric, RoutingEngine.MINHOP).routes();
        Port source = fabric.hostPorts().getFirst();

        assertThat(Verification.of(routes).unreachable().total()).isZero();
        assertThat(fabric.endPorts())
                .allSatisfy(end -> assertThat(
                                Trace.of(routes, source, end.lid()).hops())
                        .hasSameSizeAs(
                                ShortestPaths.between(source, end).list(1).getFirst()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void updnFromOneRootIsSoundOnAnyFabric(long seed) {
        Fabric fabric = Fabrics.random(seed);

        Routing routing = route(fabric, RoutingEngine.UPDN, fabric.switches().subList(1, 2));

        assertThat(Verification.of(routing.routes()).isSound()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"UPDN", "FTREE"})
    void spinesDoNotReachEachOtherAndANoticeSaysSo(RoutingEngine engine) {
        Routing routing = route(Fabrics.fatTree2(8, "4xEDR"), engine);

        assertThat(Verification.of(routing.routes()).unreachable().total()).isEqualTo(4 * 3);
        assertThat(routing.notices()).map(Notice::message).anyMatch(message -> message.contains("12 ordered pairs"));
    }

    @Test
    void updnSaysWhyItCannotRouteARing() {
        Fabric ring = Fabrics.torus(1, "4xEDR", 6);
        List<Node> opposite = List.of(ring.switches().get(0), ring.switches().get(3));

        assertThatThrownBy(() -> route(ring, RoutingEngine.UPDN))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no roots");
        assertThatThrownBy(() -> route(ring, RoutingEngine.UPDN, opposite))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no path from the hosts of");
    }

    @Test
    void ftreeLeavesNoShiftCongestedInAWholeTree() {
        for (Fabric tree : List.of(Fabrics.fatTree2(12, "4xEDR"), Fabrics.fatTree3(6, "4xEDR"), doubleCabledTree())) {
            Routes routes = route(tree, RoutingEngine.FTREE).routes();

            assertThat(new Scorer(routes.tables()).worstShiftLoad()).isOne();
            assertThat(Verification.of(routes).unreachable().hostPairs()).isZero();
        }
    }

    @Test
    void ftreeNeedsRootsForADamagedTree() {
        Fabric damaged = Fabrics.damaged(Fabrics.fatTree2(8, "4xEDR"), 1, 1);

        assertThatThrownBy(() -> route(damaged, RoutingEngine.FTREE))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("not regular", "roots");
        Verification result = Verification.of(
                route(damaged, RoutingEngine.FTREE, damaged.switches().subList(8, 12))
                        .routes());
        assertThat(result.unreachable().hostPairs()).isZero();
        assertThat(result.creditLoops()).isEmpty();
    }

    @Test
    void ftreeRefusesWhatIsNoFatTree() {
        for (Fabric fabric : List.of(Fabrics.torus(1, "4xEDR", 5, 5), Fabrics.oneSwitch(4, "4xEDR"))) {
            assertThatThrownBy(() -> route(fabric, RoutingEngine.FTREE))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("fat tree", "auto");
        }
    }

    /** Two cables join each leaf to each spine, plugged in another order at every other leaf. */
    private static Fabric doubleCabledTree() {
        Sketch sketch = new Sketch("4xEDR");
        List<NodeBuilder> spines = List.of(sketch.addSwitch("a", 8, 0), sketch.addSwitch("b", 8, 0));
        for (int i = 0; i < 4; i++) {
            NodeBuilder leaf = sketch.addSwitch("leaf" + i, 8, 4);
            for (int cable = 0; cable < 4; cable++) {
                sketch.connect(leaf, spines.get((cable / 2 + i) % 2));
            }
        }
        return sketch.build();
    }

    private static Routing route(Fabric fabric, RoutingEngine engine) {
        return route(fabric, engine, List.of());
    }

    private static Routing route(Fabric fabric, RoutingEngine engine, List<Node> roots) {
        return Router.route(fabric, RoutingOptions.defaults().withEngine(engine).withRoots(roots));
    }
}
