package org.ibtwin.routing.repair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.routing.SampleTables;
import org.ibtwin.routing.score.ChannelLoads;
import org.ibtwin.routing.score.Scorer;
import org.ibtwin.routing.verify.CreditLoop;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairTest {
    static LongStream seeds() {
        return LongStream.range(0, 60);
    }

    @Test
    void soundTablesStayAsTheyAre() {
        ForwardingTables old = auto(Fabrics.fatTree3(4, "4xEDR"));

        Repair repair = Repair.of(old);

        assertThat(differences(old, repair.tables())).isZero();
        assertThat(repair.updateCreditLoop()).isEmpty();
        assertThat(repair.notices()).isEmpty();
    }

    @Test
    void anyCableOfAFatTreeCostsAtMostThreeTimesItsEntries() {
        ForwardingTables old = auto(Fabrics.fatTree3(6, "4xEDR"));
        for (Link cable :
                old.fabric().links().stream().filter(Link::joinsSwitches).toList()) {
            Repair repair = Repair.of(without(old, List.of(cable)));

            assertThat(verify(repair.tables()).isSound()).isTrue();
            assertThat(repair.brokenEntries()).isEqualTo(entriesNaming(old, cable.a()) + entriesNaming(old, cable.b()));
            assertThat(repair.changedEntries()).as("%s", cable).isLessThanOrEqualTo(3 * repair.brokenEntries());
        }
    }

    @Test
    void aFailedUplinkLosesUnderOnePercentAgainstAFreshRouting() {
        ForwardingTables intact = auto(Fabrics.fatTree2(16, "4xEDR"));
        Link uplink = intact.fabric().switches().getFirst().port(16).link();
        ForwardingTables old = without(intact, List.of(uplink));

        assertThat(bisection(Repair.of(old).tables())).isGreaterThan(0.99 * bisection(auto(old.fabric())));
    }

    /** Two flows on a cable is the least possible. The last tree gets three, as nothing is dealt among the spines. */
    @ParameterizedTest
    @CsvSource({"4, 2, 4, 1, 2", "4, 2, 16, 1, 2", "8, 4, 8, 1, 2", "8, 4, 8, 2, 2", "10, 5, 4, 2, 3"})
    void withSpinesLostAShiftSpreadsOverTheParallelCables(int leaves, int spines, int cables, int lost, int mostFlows) {
        ForwardingTables intact = auto(Fabrics.trunkedTree(leaves, spines, cables, "4xNDR"));
        List<Link> dead = intact.fabric().switches().stream()
                .filter(node -> node.name().startsWith("spine"))
                .limit(lost)
                .flatMap(spine -> spine.linkedPorts().stream())
                .map(Port::link)
                .toList();

        ForwardingTables repaired = Repair.of(without(intact, dead)).tables();

        assertThat(verify(repaired).creditLoops()).isEmpty();
        assertThat(new Scorer(repaired).worstShiftLoad()).isBetween(2, mostFlows);
    }

    @Test
    void onATorusSpareEntriesWinBackBandwidthThatDetoursAloneLose() {
        ForwardingTables intact = auto(Fabrics.torus(2, "4xEDR", 4, 4, 4));
        double gain = 0;
        for (int seed = 0; seed < 5; seed++) {
            ForwardingTables old = SampleTables.copy(intact, Fabrics.damaged(intact.fabric(), 1, seed))
                    .build();
            Draft detours = new DraftLoader(old, null).draft();
            new Mender(detours, IntStream.range(0, detours.destinations().size()), null).tryMend();

            Repair repair = Repair.of(old);

            assertThat(verify(repair.tables()).isSound()).isTrue();
            assertThat(repair.changedEntries()).isLessThanOrEqualTo(3 * repair.brokenEntries());
            gain += bisection(repair.tables()) - bisection(detours.applyTo(old));
        }
        assertThat(gain).isPositive();
    }

    @Test
    void trafficOfAFailedCableSpreadsByRateAndCanMoveInAnyOrder() {
        Sketch sketch = new Sketch("4xEDR");
        var left = sketch.addSwitch("left", 24, 20);
        var right = sketch.addSwitch("right", 24, 20);
        sketch.connect(left, right);
        ForwardingTables overOneCable = auto(sketch.build());
        sketch.connect(left, right, "4xEDR");
        sketch.connect(left, right, "4xNDR");
        Fabric fabric = sketch.build();
        Fabric pulled =
                fabric.without(List.of(fabric.switches().getFirst().port(21).link()));

        Repair repair = Repair.of(SampleTables.copy(overOneCable, pulled).build());

        ChannelLoads loads = new Scorer(repair.tables()).channelLoads();
        assertThat(loads.hostPairs(pulled.switches().getFirst().port(22))).isEqualTo(4 * 20);
        assertThat(loads.hostPairs(pulled.switches().getFirst().port(23))).isEqualTo(16 * 20);
        assertThat(repair.changedEntries()).isEqualTo(2 * 21);
        assertThat(repair.updateCreditLoop()).isEmpty();
    }

    @Test
    void reversingAPathCanLoopDuringTheUpdate() {
        ForwardingTables intact = auto(Fabrics.torus(1, "4xEDR", 6));
        ForwardingTables old = without(
                intact, List.of(intact.fabric().switches().getFirst().port(2).link()));

        assertThat(Repair.of(old).updateCreditLoop())
                .hasValueSatisfying(loop -> assertThat(loop.amongHosts()).isTrue());
    }

    @Test
    void aCreditLoopOfTheOldTablesIsToldAndRemoved() {
        Repair repair = Repair.of(SampleTables.shortest(Fabrics.torus(1, "4xEDR", 5), 1));

        assertThat(repair.oldCreditLoop()).map(CreditLoop::amongHosts).contains(true);
        assertThat(repair.updateCreditLoop()).isPresent();
        assertThat(repair.notices()).map(Notice::code).containsExactly("old-credit-loop");
        assertThat(verify(repair.tables()).isSound()).isTrue();
    }

    @Test
    void aSwitchWithNoTableAndALidWithNoEntriesAreFilledIn() {
        ForwardingTables intact = auto(Fabrics.fatTree2(8, "4xEDR"));
        ForwardingTables.Builder old = SampleTables.copy(intact, intact.fabric());
        int lid = intact.fabric().hostPorts().getLast().lid();
        IntStream.range(0, 12).forEach(s -> old.set(s, lid, ForwardingTables.NO_ROUTE));
        IntStream.rangeClosed(1, 44).forEach(any -> old.set(2, any, ForwardingTables.NO_ROUTE));

        Repair repair = Repair.of(old.build());

        assertThat(verify(repair.tables()).isSound()).isTrue();
        assertThat(repair.changedEntries()).isEqualTo(12 + 44 - 1);
    }

    @Test
    void emptyTablesAreRoutedAfreshWithANotice() {
        Repair repair =
                Repair.of(ForwardingTables.builder(Fabrics.fatTree2(4, "4xEDR")).build());

        assertThat(repair.routedAfresh()).isTrue();
        assertThat(repair.notices()).map(Notice::code).containsExactly("routed-afresh");
        assertThat(verify(repair.tables()).isSound()).isTrue();
    }

    @Test
    void anInvalidLidIsRefused() {
        FabricBuilder fabric = Fabrics.oneSwitch(2, "4xEDR").toBuilder();
        fabric.node(1).lid(1, 0, 0);
        ForwardingTables old = ForwardingTables.builder(fabric.build()).build();

        assertThatThrownBy(() -> Repair.of(old))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("node00000");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyTablesOnAnyDamagedFabricComeOutSound(long seed) {
        Fabric fabric = LidAssignment.complete(Fabrics.random(seed), seed % 4 == 0 ? 1 : 0)
                .fabric();
        ForwardingTables wild = SampleTables.spoiled(SampleTables.shortest(fabric, seed), (int) seed, seed);
        Node failed =
                fabric.switches().get(new Random(seed).nextInt(fabric.switches().size()));
        ForwardingTables old =
                without(wild, failed.linkedPorts().stream().map(Port::link).toList());

        Repair repair = Repair.of(old);

        Verification result = verify(repair.tables());
        assertThat(result.unreachable()).isEqualTo(result.disconnected());
        assertThat(result.creditLoops()).isEmpty();
        assertThat(repair.changedEntries()).isEqualTo(differences(old, repair.tables()));
        assertThat(repair.oldCreditLoop().isPresent())
                .isEqualTo(!verify(old).creditLoops().isEmpty());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theUpdateIsCalledSafeOnlyIfNoMixtureLoopsAndAWitnessUsesRealEntries(long seed) {
        Fabric fabric = Fabrics.random(seed);
        ForwardingTables old = SampleTables.copy(auto(fabric), Fabrics.damaged(fabric, 1, seed))
                .build();
        Repair repair = Repair.of(old);
        Random random = new Random(seed);

        for (int i = 0; i < 20 && repair.updateCreditLoop().isEmpty(); i++) {
            Verification mixed = verify(mixture(old, repair.tables(), random));
            assertThat(mixed.creditLoops()).isEmpty();
            assertThat(mixed.forwardingLoops()).isEmpty();
        }
        repair.updateCreditLoop().ifPresent(loop -> {
            List<Port> ports = loop.ports();
            for (int i = 0; i < ports.size(); i++) {
                int lid = loop.dependencies().get(i).cause().lid();
                Port next = ports.get((i + 1) % ports.size());
                assertThat(ports.get(i).peer().node()).isEqualTo(next.node());
                for (Port port : List.of(ports.get(i), next)) {
                    int s = port.node().switchIndex();
                    assertThat(port.number())
                            .isIn(old.port(s, lid), repair.tables().port(s, lid));
                }
            }
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void withAGuideEvenATorusFullOfCreditLoopsIsMended(long seed) {
        Fabric torus = Fabrics.torus(1, "4xEDR", 5, 5);
        ForwardingTables old = SampleTables.shortest(torus, seed);
        Guide guide = new Guide(auto(torus));
        Draft draft = new DraftLoader(old, guide).draft();

        assertThat(new Mender(draft, IntStream.range(0, 50), guide).tryMend()).isTrue();
        assertThat(verify(draft.applyTo(old)).isSound()).isTrue();
        assertThat(draft.changedEntries()).isLessThan(differences(old, guide.tables()));
    }

    static ForwardingTables auto(Fabric fabric) {
        return Router.route(fabric, RoutingOptions.defaults()).routes().tables();
    }

    static ForwardingTables without(ForwardingTables tables, List<Link> links) {
        return SampleTables.copy(tables, tables.fabric().without(links)).build();
    }

    private static ForwardingTables mixture(ForwardingTables old, ForwardingTables mended, Random random) {
        ForwardingTables.Builder mixed = ForwardingTables.builder(old.fabric());
        for (int s = 0; s < old.fabric().switches().size(); s++) {
            for (int lid = 1; lid <= old.topLid(); lid++) {
                mixed.set(s, lid, (random.nextBoolean() ? old : mended).port(s, lid));
            }
        }
        return mixed.build();
    }

    private static int differences(ForwardingTables a, ForwardingTables b) {
        return (int) IntStream.range(0, a.fabric().switches().size())
                .flatMap(s -> IntStream.rangeClosed(1, a.topLid()).filter(lid -> a.port(s, lid) != b.port(s, lid)))
                .count();
    }

    private static int entriesNaming(ForwardingTables tables, Port port) {
        return (int) IntStream.rangeClosed(1, tables.topLid())
                .filter(lid -> tables.port(port.node().switchIndex(), lid) == port.number())
                .count();
    }

    private static double bisection(ForwardingTables tables) {
        return new Scorer(tables).bandwidth(1000, 1).effectiveBisection();
    }

    private static Verification verify(ForwardingTables tables) {
        return Verification.of(Routes.onOneLane(tables));
    }
}
