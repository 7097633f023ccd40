package org.ibtwin.routing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortGroups;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.internal.auto.Shapes;
import org.ibtwin.routing.repair.Repair;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class AdaptiveGroupsTest {
    private static final String RATE = "4xEDR";

    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @ParameterizedTest
    @EnumSource
    void aFullTreeMayUseEveryPortUp(RoutingEngine engine) {
        Fabric tree = Fabrics.fatTree3(6, RATE);
        PortGroups groups = AdaptiveGroups.of(route(tree, engine, 1));
        for (Port host : tree.hostPorts()) {
            String leaf = host.peer().node().name();
            String aggregation = leaf.substring(0, leaf.indexOf('-') + 1).replace("leaf", "agg");
            for (Node node : tree.switches()) {
                String name = node.name();
                boolean isAbove = name.equals(leaf) || name.startsWith(aggregation) || name.startsWith("spine");
                int[] up = portsTo(node, name.startsWith("leaf") ? "agg" : "spine");
                assertThat(groups.ports(node.switchIndex(), host.lid())).isEqualTo(isAbove ? new int[0] : up);
            }
        }
        assertThat(groups.groups(0)).as("one for each leaf, and the empty one").hasNumberOfRows(18 + 1);
    }

    @Test
    void parallelCablesAreAChoiceUpAndDown() {
        Sketch sketch = new Sketch(RATE);
        List<NodeBuilder> leaves = Stream.of("a", "b", "c")
                .map(name -> sketch.addSwitch(name, 128, 4))
                .toList();
        for (NodeBuilder spine : List.of(sketch.addSwitch("x", 128, 0), sketch.addSwitch("y", 128, 0))) {
            for (int cable = 0; cable < 40; cable++) {
                leaves.forEach(leaf -> sketch.connect(leaf, spine));
            }
        }
        Fabric tree = sketch.build();
        PortGroups groups = AdaptiveGroups.of(route(tree, RoutingEngine.AUTO, 1));
        Port host = tree.hostPorts().getFirst();
        assertThat(tree.switches().stream().map(node -> groups.ports(node.switchIndex(), host.lid()).length))
                .containsExactly(0, 80, 80, 40, 40);
    }

    @Test
    void aLeafAvoidsOnlyTheSpineThatLostItsWayDown() {
        Fabric whole = Fabrics.fatTree2(8, RATE);
        Port host = whole.hostPorts().getFirst();
        Fabric tree = whole.without(List.of(host.peer().node().port(5).link()));
        PortGroups groups = AdaptiveGroups.of(route(tree, RoutingEngine.AUTO, 1));
        for (int leaf = 1; leaf < 8; leaf++) {
            assertThat(groups.ports(leaf, host.lid())).containsExactly(6, 7, 8);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noChoicesOnAnyShapeCanLoopOrDeadlock(long seed) {
        Fabric fabric = damagedFabric(seed);
        for (int lanes : new int[] {1, 3}) {
            Routes routes = route(fabric, RoutingEngine.AUTO, lanes);
            assertThat(new Choices(routes, AdaptiveGroups.of(routes), true).canDeadlock())
                    .isFalse();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void repairedTablesStaySafe(long seed) {
        ForwardingTables old = SampleTables.shortest(damagedFabric(seed), seed);
        Routes routes = Routes.onOneLane(Repair.of(old).tables());
        assertThat(new Choices(routes, AdaptiveGroups.of(routes), true).canDeadlock())
                .isFalse();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void wildTablesGainNoLoopAmongHosts(long seed) {
        Routes routes = Routes.onOneLane(
                SampleTables.spoiled(SampleTables.shortest(damagedFabric(seed), seed), (int) seed % 4, seed));
        PortGroups none = PortGroups.builder(routes.tables()).build();
        assertThat(new Choices(routes, AdaptiveGroups.of(routes), false).canDeadlock())
                .isEqualTo(new Choices(routes, none, false).canDeadlock());
    }

    @Test
    void aTorusHasChoicesToo() {
        Fabric torus = Fabrics.torus(1, RATE, 5, 5);
        PortGroups groups = AdaptiveGroups.of(route(torus, RoutingEngine.AUTO, 1));
        assertThat(torus.hostPorts())
                .allMatch(host -> torus.switches().stream()
                        .anyMatch(node -> groups.ports(node.switchIndex(), host.lid()).length > 1));
    }

    private static Fabric damagedFabric(long seed) {
        return switch ((int) (seed % 6)) {
            case 0 -> Fabrics.damaged(Fabrics.fatTree3(4, RATE), 1 + (int) seed / 3, seed);
            case 1 -> Fabrics.damaged(Fabrics.fatTree2(8, RATE), 1 + (int) seed / 2, seed);
            case 2 -> Fabrics.damaged(Fabrics.torus(2, RATE, 4, 5), (int) seed / 6, seed);
            case 3 -> Fabrics.damaged(Shapes.dragonfly(4, 1, 2), (int) seed / 6, seed);
            case 4 -> Shapes.anyGraph(seed);
            default -> Fabrics.random(seed);
        };
    }

    private static Routes route(Fabric fabric, RoutingEngine engine, int lanes) {
        return Router.route(fabric, RoutingOptions.defaults().withEngine(engine).withVirtualLanes(lanes))
                .routes();
    }

    private static int[] portsTo(Node node, String prefix) {
        return node.linkedPorts().stream()
                .filter(port -> port.peer().node().name().startsWith(prefix))
                .mapToInt(Port::number)
                .toArray();
    }

    /** Walks every choice of every packet, checks each group on the way, and notes which buffer waits for which. */
    private static final class Choices {
        private record Buffer(Port exit, int lane) {}

        private final ForwardingTables tables;
        private final PortGroups groups;
        private final Map<Buffer, Set<Buffer>> waitsFor = new HashMap<>();

        Choices(Routes routes, PortGroups groups, boolean withSwitches) {
            this.tables = routes.tables();
            this.groups = groups;
            Fabric fabric = routes.fabric();
            List<Port> ends = withSwitches ? fabric.endPorts() : fabric.hostPorts();
            for (Port to : ends) {
                Set<Buffer> seen = new HashSet<>();
                for (Port from : ends) {
                    Node first =
                            from.node().isSwitch() ? from.node() : from.peer().node();
                    if (!from.equals(to) && hops(first, to) >= 0) {
                        int lane = routes.serviceLevels().of(from, to.lid());
                        boolean isFree = !from.node().isSwitch();
                        walk(first, to, lane, isFree, isFree ? seen : new HashSet<>());
                    }
                }
            }
        }

        boolean canDeadlock() {
            Set<Buffer> stuck = new HashSet<>(waitsFor.keySet());
            while (stuck.removeIf(buffer -> waitsFor.get(buffer).stream().noneMatch(stuck::contains))) {
                // Whatever waits for nothing that is stuck can drain.
            }
            return !stuck.isEmpty();
        }

        private void walk(Node first, Port to, int lane, boolean isFree, Set<Buffer> seen) {
            Deque<Buffer> pending = new ArrayDeque<>(exits(first, to, lane, isFree));
            while (!pending.isEmpty()) {
                Buffer held = pending.pop();
                if (seen.add(held)) {
                    List<Buffer> next = exits(held.exit().peer().node(), to, lane, isFree);
                    waitsFor.computeIfAbsent(held, _ -> new HashSet<>()).addAll(next);
                    pending.addAll(next);
                }
            }
        }

        private List<Buffer> exits(Node node, Port to, int lane, boolean isFree) {
            int hops = hops(node, to);
            if (hops == 0) {
                return List.of();
            }
            int entry = tables.port(node.switchIndex(), to.lid());
            int[] group = groups.ports(node.switchIndex(), to.lid());
            int[] ports = isFree && group.length > 0 ? group : new int[] {entry};
            if (Arrays.stream(ports).noneMatch(port -> port == entry)
                    || Arrays.stream(ports)
                            .anyMatch(port -> hops(node.port(port).peer().node(), to) != hops - 1)) {
                throw new AssertionError(node + " has the group " + Arrays.toString(ports) + " for " + to);
            }
            return Arrays.stream(ports)
                    .mapToObj(port -> new Buffer(node.port(port), lane))
                    .toList();
        }

        /** Counts the cables between switches on the tables' path, or returns -1 if it does not arrive. */
        private int hops(Node from, Port to) {
            Node node = from;
            for (int hops = 0;
                    node.isSwitch() && hops <= tables.fabric().switches().size();
                    hops++) {
                int port = tables.port(node.switchIndex(), to.lid());
                if (port == 0 || !node.hasPort(port) || !node.port(port).isLinked()) {
                    return port == 0 && node.equals(to.node()) ? hops : -1;
                }
                if (node.port(port).peer().equals(to)) {
                    return hops;
                }
                node = node.port(port).peer().node();
            }
            return -1;
        }
    }
}
