package org.ibtwin.twin.management;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.manager.internal.ManagerEvent;
import org.ibtwin.manager.internal.ManagerEvent.SweepFinished.Outcome;
import org.ibtwin.manager.internal.Role;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.wire.internal.MadClient;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.PortState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BringUpTest {
    private static final Fabric TREE = Fabrics.fatTree2(4, "4xEDR");

    static Stream<Fabric> fabrics() {
        return Stream.of(
                Fabrics.fatTree3(4, "4xHDR"),
                Fabrics.torus(2, "4xFDR10", 3, 4),
                Fabrics.random(1),
                Fabrics.random(2),
                Shapes.dualStar(3),
                Shapes.backToBack());
    }

    @ParameterizedTest
    @MethodSource("fabrics")
    void findsEveryCableWithItsRateAndBringsTheSubnetUp(Fabric fabric) {
        Lab lab = Lab.of(fabric);
        Lab.Hosted sm = lab.bringUp(Lab.OPTIONS);
        lab.assertSettled();
        assertThat(cables(sm.manager.snapshot().orElseThrow().fabric())).isEqualTo(cables(fabric));
        assertThat(sm.problems()).isEmpty();
        assertThat(sm.events(ManagerEvent.SweepFinished.class).getFirst().outcome())
                .isEqualTo(Outcome.UP);
    }

    @Test
    void tellsTheStepsInOrder() {
        Lab.Hosted sm = Lab.of(TREE).bringUp(Lab.OPTIONS);
        assertThat(sm.events.stream().map(ManagerEvent::text))
                .startsWith(
                        "sweeping: the manager has started",
                        "found 6 switches, 8 end nodes, 16 links and 0 other managers, up to 4 hops away",
                        "now master: no other manager is master or outranks this one",
                        "LIDs: 0 kept, 0 restored, 14 new",
                        "remembering the LIDs of 14 ports",
                        "routed with the auto engine",
                        "wrote table blocks: 6 unicast, 0 multicast, 0 P_Key, 0 QoS",
                        "ports: 38 configured, 32 armed, 32 activated");
    }

    @Test
    void runsOnASwitchAndRoutesAsItWouldFromAHost() {
        Lab onHost = Lab.of(TREE);
        onHost.bringUp(Lab.OPTIONS);
        Lab onSwitch = Lab.of(TREE);
        onSwitch.start(TREE.switches().getLast().port(0), Lab.OPTIONS.withWindow(1));
        onSwitch.run(5);
        onSwitch.assertSettled();
        assertThat(onSwitch.tables()).isEqualTo(onHost.tables());
    }

    @Test
    void keepsLidsOnPortsBeforeSavedOnesAndSparesThoseOfAbsentPorts() {
        FabricBuilder builder = Fabrics.oneSwitch(4, "4xEDR").toBuilder();
        int[] onPorts = {0, 40, 40, 0, 0};
        IntStream.range(0, onPorts.length).forEach(node -> builder.node(node).lid(1, onPorts[node], 0));
        Lab lab = new Lab(Subnet.unconfigured(builder.build()));
        long absent = 0xABC;
        Map<Long, Integer> saved = Map.of(
                lab.host(1).guid(), 40, lab.host(2).guid(), 40, lab.host(3).guid(), 77, absent, 1);
        Lab.Hosted sm = lab.bringUp(Lab.OPTIONS.withSavedLids(saved));
        lab.assertSettled();
        assertThat(lab.lids()).containsExactly(2, 3, 40, 4, 77);
        assertThat(sm.events(ManagerEvent.LidsChanged.class))
                .singleElement()
                .satisfies(changed -> assertThat(changed.lids())
                        .hasSize(6)
                        .containsEntry(absent, 1)
                        .containsEntry(lab.host(2).guid(), 4));
    }

    @Test
    void givesHostsAlignedBlocksOfLids() {
        Lab lab = Lab.of(TREE);
        lab.bringUp(Lab.OPTIONS.withLmc(3));
        lab.assertSettled();
        assertThat(TREE.hostPorts()).allMatch(port -> lab.subnet.lmc(port) == 3 && lab.subnet.lid(port) % 8 == 0);
    }

    @Test
    void setsNothingIfTheLidsDoNotSuffice() {
        Lab.Hosted sm = Lab.of(Fabrics.fatTree2(28, "4xEDR"))
                .bringUp(Lab.OPTIONS.withLmc(7).withTimeout(Duration.ofSeconds(9)));
        assertThat(sm.problems()).containsExactly("out-of-lids");
        assertThat(sm.sets()).isEmpty();
    }

    @Test
    void fallsBackToTheAutoEngineAndSaysSo() {
        Lab lab = Lab.of(Fabrics.torus(1, "4xEDR", 5));
        assertThat(lab.bringUp(Lab.OPTIONS.withEngine(RoutingEngine.FTREE)).problems())
                .contains("engine-refused");
        lab.assertSettled();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void leavesOutANodeWithTheGuidOfAnother(boolean isSwitch) {
        FabricBuilder builder = Fabric.builder();
        NodeBuilder hub = builder.addNode(NodeKind.SWITCH, 0x1000, "hub", 4);
        builder.connect(hub, 1, Shapes.addHost(builder, 0x100, "a", 1), 1, Shapes.EDR);
        for (int port = 2; port <= 3; port++) {
            NodeBuilder twin = isSwitch
                    ? builder.addNode(NodeKind.SWITCH, 0x2000, "twin", 4)
                    : Shapes.addHost(builder, 0x2000, "twin", 1);
            builder.connect(hub, port, twin, isSwitch ? port : 1, Shapes.EDR);
        }
        Lab lab = Lab.of(builder.build());
        Lab.Hosted sm = lab.bringUp(Lab.OPTIONS);
        assertThat(sm.problems()).containsExactly("duplicate-guid");
        assertThat(lab.fabric().nodes().getFirst().linkedPorts().stream().map(lab.subnet::state))
                .containsExactly(PortState.ACTIVE, PortState.ACTIVE, PortState.INIT);
        sm.forget();
        lab.run(60);
        assertThat(sm.events).isEmpty();
    }

    @Test
    void stopsAtTheLongestDirectedRoute() {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder last = sketch.addSwitch("first", 4, 1);
        for (int index = 1; index < 70; index++) {
            NodeBuilder next = sketch.addSwitch("sw" + index, 2, 0);
            sketch.connect(last, next);
            last = next;
        }
        Lab.Hosted sm = Lab.of(sketch.build()).bringUp(Lab.OPTIONS);
        assertThat(sm.problems()).containsExactly("too-far");
        assertThat(sm.manager.snapshot().orElseThrow().fabric().switches()).hasSize(63);
    }

    @Test
    void waitsForItsOwnLink() {
        Lab lab = Lab.of(TREE);
        lab.subnet.cut(lab.host(0).link());
        Lab.Hosted sm = lab.bringUp(Lab.OPTIONS);
        assertThat(sm.manager.role()).isEqualTo(Role.DISCOVERING);
        assertThat(sm.events(ManagerEvent.SweepFinished.class))
                .isNotEmpty()
                .allMatch(end -> end.outcome() == Outcome.NO_LINK);
        lab.subnet.restore(lab.host(0).link());
        lab.run(11);
        lab.assertSettled();
    }

    @Test
    void aDryRunOnlyReadsAndListsWhatARealRunSets() {
        Lab lab = Lab.of(TREE);
        Lab.Hosted dry = lab.bringUp(Lab.OPTIONS.withDryRun(true));
        assertThat(dry.sent).allMatch(mad -> mad.method() == MadMethod.GET);
        assertThat(dry.nextDeadlinePs()).isEqualTo(MadClient.NEVER);
        List<ManagerEvent.WouldChange.Change> changes =
                dry.events(ManagerEvent.WouldChange.class).getFirst().changes();
        assertThat(changes.stream().map(ManagerEvent.WouldChange.Change::what))
                .contains(
                        "1 block of the unicast table",
                        "LID 0 -> 7, SM LID 0 -> 7, state init -> armed",
                        "state armed -> active");
        assertThat(lab.bringUp(Lab.OPTIONS).sets()).hasSameSizeAs(changes);
        assertThat(lab.bringUp(Lab.OPTIONS.withDryRun(true))
                        .events(ManagerEvent.WouldChange.class)
                        .getFirst()
                        .changes())
                .isEmpty();
    }

    private static Set<String> cables(Fabric fabric) {
        return fabric.ports().stream()
                .filter(Port::isLinked)
                .map(port -> port.node().guid() + " " + port + " " + port.peer() + " "
                        + port.link().rate())
                .collect(Collectors.toSet());
    }
}
