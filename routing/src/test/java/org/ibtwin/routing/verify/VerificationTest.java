package org.ibtwin.routing.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.SampleTables;
import org.ibtwin.routing.trace.Hop;
import org.ibtwin.routing.trace.Outcome;
import org.ibtwin.routing.trace.Trace;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VerificationTest {
    static LongStream seeds() {
        return LongStream.range(0, 60);
    }

    @Test
    void shortestPathsRoundARingAreACreditLoopAmongHosts() {
        Verification result = verify(SampleTables.shortest(Fabrics.torus(1, "4xEDR", 5), 1));

        assertThat(result.paths()).isEqualTo(new PathCounts(20, 0, 70));
        assertThat(result.unreachable().total()).isZero();
        assertThat(result.longestHostPathLinks()).isEqualTo(4);
        assertThat(result.creditLoops()).singleElement().satisfies(loop -> {
            assertThat(loop.amongHosts()).isTrue();
            assertThat(loop.ports()).hasSize(5);
        });
    }

    @Test
    void pathsBetweenSpinesAloneCloseALoopInAFatTree() {
        Verification result = verify(SampleTables.shortest(Fabrics.fatTree2(8, "4xEDR"), 1));

        assertThat(result.creditLoops()).singleElement().satisfies(loop -> {
            assertThat(loop.amongHosts()).isFalse();
            assertThat(loop.ports()).hasSize(4);
        });
    }

    @Test
    void entriesThatLeadToAPulledCableAreGroupedByItsEnds() {
        Sketch sketch = new Sketch("4xEDR");
        var left = sketch.addSwitch("left", 8, 2);
        var right = sketch.addSwitch("right", 8, 3);
        sketch.connect(left, right);
        ForwardingTables tables = SampleTables.shortest(sketch.build(), 1);
        sketch.connect(left, right);
        Fabric doubled = sketch.build();
        Fabric pulled =
                doubled.without(List.of(doubled.switches().getFirst().port(3).link()));

        Verification result = verify(SampleTables.copy(tables, pulled).build());

        assertThat(result.unreachable().hostPairs()).isEqualTo(12);
        assertThat(result.faults())
                .map(f -> f.switchNode() + ":" + f.port() + " " + f.outcome() + " x" + f.entries())
                .containsExactlyInAnyOrder("left:3 DEAD_PORT x4", "right:4 DEAD_PORT x3");
    }

    @Test
    void pathsBetweenPartsAreNoFaultOfTheTables() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.addSwitch("left", 8, 2);
        sketch.addSwitch("right", 8, 3);
        sketch.connect(sketch.addHost(), sketch.addHost());

        Verification result = verify(SampleTables.shortest(sketch.build(), 1));

        assertThat(result.disconnected()).isEqualTo(new PathCounts(12, 0, 12)).isEqualTo(result.unreachable());
        assertThat(result.faults()).isEmpty();
        assertThat(result.notices()).map(Notice::code).containsExactly("back-to-back-ports");
    }

    @Test
    void nothingReachesAPortWithAnInvalidLidOrTheSecondOwnerOfALid() {
        Fabric fabric = Fabrics.oneSwitch(4, "4xEDR");
        List<Port> hosts = fabric.hostPorts();
        FabricBuilder changed = fabric.toBuilder();
        changed.node(hosts.get(0).node().index()).lid(1, 0xFFFF, 0);
        changed.node(hosts.get(1).node().index()).lid(1, hosts.get(2).lid(), 0);

        Verification result = verify(SampleTables.copy(SampleTables.shortest(fabric, 1), changed.build())
                .build());

        assertThat(result.unreachable().hostPairs()).isEqualTo(6);
        assertThat(result.withoutValidLid())
                .map(Port::toString)
                .containsExactly(hosts.get(0).toString());
        assertThat(result.faults()).map(TableFault::outcome).containsExactly(Outcome.MISDELIVERED);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void countsAgreeWithWalkingEveryPair(long seed) {
        Routes routes = wildRoutes(seed);
        List<Flow> flows = allFlows(routes.fabric());
        List<Flow> lost = flows.stream().filter(f -> !arrives(routes, f)).toList();

        Verification result = Verification.of(routes);

        assertThat(result.paths()).isEqualTo(count(flows));
        assertThat(result.unreachable()).isEqualTo(count(lost));
        assertThat(result.longestPathLinks()).isEqualTo(longest(routes, flows));
        assertThat(result.longestHostPathLinks())
                .isEqualTo(longest(
                        routes,
                        flows.stream().filter(VerificationTest::amongHosts).toList()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void creditLoopsAgreeWithWalkingEveryPair(long seed) {
        Routes routes = wildRoutes(seed);
        List<String> expected = new ArrayList<>();
        for (int lane = 0; lane < routes.virtualLanes(); lane++) {
            if (hasCycle(routes, lane, false)) {
                expected.add(lane + " " + hasCycle(routes, lane, true));
            }
        }

        assertThat(Verification.of(routes).creditLoops())
                .map(loop -> loop.virtualLane() + " " + loop.amongHosts())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyWitnessCanBeTraced(long seed) {
        Routes routes = wildRoutes(seed);
        Verification result = Verification.of(routes);

        assertThat(result.faults())
                .allSatisfy(fault ->
                        assertThat(trace(routes, fault.example()).outcome()).isEqualTo(fault.outcome()));
        assertThat(result.forwardingLoops())
                .allSatisfy(loop -> assertThat(exits(routes, loop.example())).containsAll(loop.ports()));
        for (CreditLoop loop : result.creditLoops()) {
            List<Port> ports = loop.ports();
            for (int i = 0; i < ports.size(); i++) {
                Flow cause = loop.dependencies().get(i).cause();
                assertThat(exits(routes, cause)).containsSequence(ports.get(i), ports.get((i + 1) % ports.size()));
                assertThat(trace(routes, cause).hops()).allMatch(hop -> hop.virtualLane() == loop.virtualLane());
                assertThat(amongHosts(cause) || !loop.amongHosts()).isTrue();
            }
        }
    }

    private static Routes wildRoutes(long seed) {
        Fabric damaged = Fabrics.damaged(Fabrics.random(seed), (int) (seed % 2), seed);
        Fabric fabric = LidAssignment.complete(damaged, seed % 5 == 0 ? 1 : 0).fabric();
        ForwardingTables tables = SampleTables.spoiled(SampleTables.shortest(fabric, seed), (int) seed, seed);
        int lanes = 1 + (int) (seed % 3);
        return new Routes(tables, lanes, (source, lid) -> (source.index() + lid) % lanes);
    }

    private static Verification verify(ForwardingTables tables) {
        return Verification.of(Routes.onOneLane(tables));
    }

    private static List<Flow> allFlows(Fabric fabric) {
        List<Flow> flows = new ArrayList<>();
        List<Port> ports = fabric.endPorts();
        for (Port destination : ports) {
            for (int i = 0; i < destination.lidCount(); i++) {
                int lid = destination.lid() + i;
                ports.stream()
                        .filter(source -> !source.equals(destination))
                        .forEach(source -> flows.add(new Flow(source, destination, lid)));
            }
        }
        return flows;
    }

    private static PathCounts count(List<Flow> flows) {
        List<Flow> hosts = flows.stream().filter(VerificationTest::amongHosts).toList();
        long base = hosts.stream().filter(f -> f.lid() == f.destination().lid()).count();
        return new PathCounts(base, hosts.size() - base, flows.size() - hosts.size());
    }

    private static int longest(Routes routes, List<Flow> flows) {
        return flows.stream()
                .filter(flow -> arrives(routes, flow))
                .mapToInt(flow -> exits(routes, flow).size())
                .max()
                .orElse(0);
    }

    private static boolean hasCycle(Routes routes, int lane, boolean hostsOnly) {
        Set<List<Port>> waits = new HashSet<>();
        for (Flow flow : allFlows(routes.fabric())) {
            if (arrives(routes, flow)
                    && routes.serviceLevels().of(flow.source(), flow.lid()) == lane
                    && (amongHosts(flow) || !hostsOnly)) {
                List<Port> exits = exits(routes, flow);
                for (int i = 1; i < exits.size(); i++) {
                    waits.add(exits.subList(i - 1, i + 1));
                }
            }
        }
        Set<Port> waiting;
        do {
            waiting = waits.stream().map(List::getFirst).collect(Collectors.toSet());
        } while (dropWaitsForFreePorts(waits, waiting));
        return !waits.isEmpty();
    }

    private static boolean dropWaitsForFreePorts(Set<List<Port>> waits, Set<Port> waiting) {
        return waits.removeIf(wait -> !waiting.contains(wait.getLast()));
    }

    private static boolean amongHosts(Flow flow) {
        return flow.source().node().kind() == NodeKind.ADAPTER
                && flow.destination().node().kind() == NodeKind.ADAPTER;
    }

    private static boolean arrives(Routes routes, Flow flow) {
        return trace(routes, flow).outcome() == Outcome.DELIVERED;
    }

    private static List<Port> exits(Routes routes, Flow flow) {
        return trace(routes, flow).hops().stream().map(Hop::out).toList();
    }

    private static Trace trace(Routes routes, Flow flow) {
        return Trace.of(routes, flow.source(), flow.lid());
    }
}
