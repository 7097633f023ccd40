package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Routes;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.twin.internal.Reach;
import org.ibtwin.wire.internal.PortState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TestbedTest {
    private static final long MS = 1_000_000_000;
    private static final Fabric TREE = Fabrics.fatTree2(4, "4xEDR");

    static Stream<Routes> routesThatAManagerWouldNotHaveChosen() {
        Fabric ring = Fabrics.torus(1, "4xEDR", 7);
        return Stream.of(
                Router.route(ring, RoutingOptions.defaults().withEngine(RoutingEngine.MINHOP))
                        .routes(),
                Router.route(ring, RoutingOptions.defaults().withVirtualLanes(4))
                        .routes(),
                Router.route(Fabrics.random(3), RoutingOptions.defaults()).routes());
    }

    @ParameterizedTest
    @MethodSource("routesThatAManagerWouldNotHaveChosen")
    void managersLeaveTheGivenRoutesAloneWhileNothingFails(Routes routes) {
        Management twoManagers = Management.defaults().withPlaces("node00000,node00001");
        try (Testbed testbed = new Testbed(routes, 1, SimulationSettings.defaults(), twoManagers)) {
            testbed.runUntil(25_000 * MS);

            routes.fabric()
                    .switches()
                    .forEach(node -> assertThat(testbed.subnet().unicastTable(node))
                            .isEqualTo(routes.tables().table(node.switchIndex())));
            assertThat(testbed.timeline()).isEmpty();
            assertThat(testbed.notices()).isEmpty();
        }
    }

    @Test
    void theManagerRoutesAroundADeadSpineAndUsesItAgainOnceItIsBack() {
        try (Testbed testbed = testbed(TREE, Management.defaults(), "switch-down spine000 at 1ms for 1s")) {
            testbed.runUntil(100 * MS);
            assertThat(isConfigured(testbed)).isTrue();
            testbed.runUntil(1_100 * MS);

            assertThat(isConfigured(testbed)).isTrue();
            assertThat(testbed.timeline())
                    .extracting(event -> event.kind().toString())
                    .containsExactly("fault", "detection", "reroute", "repair", "detection", "reroute");
        }
    }

    @Test
    void theTimeToComputeRoutesDelaysThemByJustThat() {
        Management slow = Management.defaults().withRoutingTimePs(700 * MS);

        assertThat(reroutedPs(slow) - reroutedPs(Management.defaults())).isEqualTo(700 * MS);
    }

    @Test
    void aCableThatTwoFaultsHoldStaysDownUntilBothAreOver() {
        try (Testbed testbed = testbed(
                TREE, Management.defaults(), "link-down leaf000:3 at 1ms for 10ms", "link-down leaf000:3 for 50ms")) {
            testbed.runUntil(49 * MS);
            assertThat(state(testbed, "leaf000:3")).isEqualTo(PortState.DOWN);
            testbed.runUntil(60 * MS);
            assertThat(state(testbed, "leaf000:3")).isEqualTo(PortState.ACTIVE);
        }
    }

    @Test
    void withoutAManagerACableThatReturnsStaysInInit() {
        try (Testbed testbed = testbed(TREE, Management.defaults().withoutManagers(), "link-down leaf000:3 for 1ms")) {
            testbed.runUntil(20_000 * MS);

            assertThat(state(testbed, "leaf000:3")).isEqualTo(PortState.INIT);
            assertThat(testbed.nextEventPs()).isEqualTo(Testbed.NEVER);
        }
    }

    @Test
    void aManagerThatIsCutOffIsPointedOut() {
        try (Testbed testbed = testbed(TREE, Management.defaults(), "switch-down leaf003 at 1ms")) {
            testbed.runUntil(2 * MS);

            assertThat(testbed.notices())
                    .extracting(Notice::message)
                    .anyMatch(message -> message.contains("node00007 mlx5_0:1 is cut off"));
        }
    }

    @Test
    void aStandbyTakesOverAfterItsPollsHaveFailedAndThenReroutes() {
        Management pair = Management.defaults()
                .withPlaces("node00000,node00007")
                .withOptions(ManagerOptions.defaults()
                        .withPollInterval(Duration.ofSeconds(1))
                        .withPollRetries(2));
        try (Testbed testbed = testbed(TREE, pair, "manager-down at 100ms", "switch-down spine000 at 200ms")) {
            testbed.runUntil(2_000 * MS);
            assertThat(isConfigured(testbed)).isFalse();
            testbed.runUntil(3_000 * MS);

            assertThat(isConfigured(testbed)).isTrue();
            assertThat(testbed.timeline()).anyMatch(event -> event.text().contains("node00007 mlx5_0:1 is now master"));
        }
    }

    @Test
    void eachOfTwoSeparateSubnetsHasItsOwnManager() {
        Sketch sketch = new Sketch("4xEDR");
        for (String name : List.of("a", "b")) {
            NodeBuilder star = sketch.addSwitch(name, 4, 2);
            sketch.connect(star, sketch.addHost());
        }
        try (Testbed testbed = testbed(sketch.build(), Management.defaults(), "link-down a:1,b:1 for 1ms")) {
            testbed.runUntil(10 * MS);

            assertThat(List.of(state(testbed, "a:1"), state(testbed, "b:1"))).containsOnly(PortState.ACTIVE);
        }
    }

    private static long reroutedPs(Management management) {
        try (Testbed testbed = testbed(TREE, management, "switch-down spine000 at 1ms")) {
            testbed.runUntil(1_000 * MS);
            return testbed.timeline().stream()
                    .filter(event -> event.kind() == Event.Kind.REROUTE)
                    .findFirst()
                    .orElseThrow()
                    .timePs();
        }
    }

    private static Testbed testbed(Fabric fabric, Management management, String... faults) {
        Routes routes = Router.route(fabric, RoutingOptions.defaults()).routes();
        Testbed testbed = new Testbed(routes, 1, SimulationSettings.defaults(), management);
        Targets targets = new Targets(fabric, management, Map.of());
        Stream.of(faults).forEach(fault -> testbed.schedule(Fault.parse(fault), targets));
        return testbed;
    }

    private static PortState state(Testbed testbed, String port) {
        return testbed.subnet().state(NodeLookup.of(testbed.subnet().fabric()).port(port));
    }

    private static boolean isConfigured(Testbed testbed) {
        return new Reach(testbed.subnet(), List.of(TREE.hostPorts().getLast())).isConfigured();
    }
}
