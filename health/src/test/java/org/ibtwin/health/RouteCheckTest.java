package org.ibtwin.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.WARNING;
import static org.ibtwin.health.Faults.node;
import static org.ibtwin.health.Faults.port;
import static org.ibtwin.health.Faults.withCode;

import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteCheckTest {
    private final Fabric tree = Fabrics.fatTree2(8, "4xEDR");
    private final Port host = port(tree, "node00000");

    @Test
    void theAutoEnginesRoutesDrawNoFinding() {
        CheckResult result = checkTables(routed(tree).build());

        assertThat(result.findings()).isEmpty();
        // Each uplink takes a leaf's 4 hosts to a quarter of the other 28.
        assertThat(result.routes().orElseThrow().forwardingIndex()).isEqualTo(28);
    }

    @Test
    void aMissingEntryIsAnErrorOnlyIfHostsNeedIt() {
        Port leaf = port(tree, "leaf003");
        ForwardingTables.Builder tables = routed(tree)
                .set(leaf.node().switchIndex(), host.lid(), ForwardingTables.NO_ROUTE)
                .set(
                        port(tree, "spine000").node().switchIndex(),
                        port(tree, "spine001").lid(),
                        0);

        List<Finding> findings = checkTables(tables.build()).findings();

        assertThat(findings)
                .extracting(Finding::code, Finding::severity, Finding::where)
                .containsExactly(tuple("unreachable", ERROR, "leaf003"), tuple("unreachable", WARNING, "spine000"));
        assertThat(findings.getFirst().evidence()).contains("4 host pairs", host.toString());
    }

    @Test
    void aForwardingLoopComesWithItsCircle() {
        Port up = port(tree, "leaf003:5");
        ForwardingTables.Builder tables = routed(tree)
                .set(up.node().switchIndex(), host.lid(), up.number())
                .set(up.peer().node().switchIndex(), host.lid(), up.peer().number());

        assertThat(checkTables(tables.build()).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("forwarding-loop");
            assertThat(finding.severity()).isEqualTo(ERROR);
            assertThat(finding.ports()).containsExactlyInAnyOrder(up, up.peer());
        });
    }

    @Test
    void aRingRoutedOneWayHasACreditLoopRoundIt() {
        Fabric ring = Fabrics.torus(1, "4xEDR", 5);
        ForwardingTables.Builder tables = ForwardingTables.builder(ring);
        for (Node node : ring.switches()) {
            Port onward = node.linkedPorts().stream()
                    .filter(port -> port.peer().node().switchIndex() == (node.switchIndex() + 1) % 5)
                    .findFirst()
                    .orElseThrow();
            ring.endPorts().forEach(port -> tables.set(node.switchIndex(), port.lid(), onward.number()));
            tables.set(node.switchIndex(), node.port(0).lid(), 0)
                    .set(node.switchIndex(), node.port(1).peer().lid(), 1);
        }

        Finding loop = checkTables(tables.build()).findings().getFirst();

        assertThat(loop.code()).isEqualTo("credit-loop");
        assertThat(loop.severity()).isEqualTo(ERROR);
        assertThat(loop.ports()).extracting(Port::node).containsExactlyInAnyOrderElementsOf(ring.switches());
    }

    @Test
    void routesOverOneSpineAreUnbalanced() {
        ForwardingTables.Builder tables = routed(tree);
        for (Node leaf : tree.switches().subList(0, 8)) {
            tree.hostPorts().stream()
                    .filter(port -> !port.peer().node().equals(leaf))
                    .forEach(port -> tables.set(leaf.switchIndex(), port.lid(), 5));
        }

        assertThat(withCode(checkTables(tables.build()).findings(), "unbalanced-routes"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.where()).contains("spine000");
                    assertThat(finding.evidence()).contains("112 host pairs", "28 pairs");
                });
    }

    @ParameterizedTest
    @CsvSource({"avakas-qdr,332", "plafrim-voltaire-qdr,2646"})
    void productionTablesJoinAllHostsWithoutALoop(String name, int forwardingIndex) {
        Fabric fabric = FabricReader.read(Corpus.file("ibnetdiscover-p/" + name + ".txt"))
                .fabric();

        CheckResult result = checkTables(TablesReader.read(Corpus.file("ibroute/" + name + "-all-switches"), fabric)
                .tables());

        assertThat(result.findings()).noneMatch(finding -> finding.severity() == ERROR);
        assertThat(result.routes().orElseThrow().verification().unreachable().hostPairs())
                .isZero();
        assertThat(result.routes().orElseThrow().forwardingIndex()).isEqualTo(forwardingIndex);
    }

    @Test
    void thePathsBetweenSpinesThatFtreeLeavesOutAreOneWarning() {
        Routes routes = Router.route(tree, RoutingOptions.defaults().withEngine(RoutingEngine.FTREE))
                .routes();

        assertThat(checkTables(routes.tables()).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(WARNING);
            assertThat(finding.ports()).hasSize(4);
            assertThat(finding.evidence()).contains("12 entries", "12 paths");
        });
    }

    private static ForwardingTables.Builder routed(Fabric fabric) {
        ForwardingTables tables =
                Router.route(fabric, RoutingOptions.defaults()).routes().tables();
        ForwardingTables.Builder copy = ForwardingTables.builder(fabric);
        fabric.switches().forEach(node -> copy.setTable(node.switchIndex(), tables.table(node.switchIndex())));
        return copy;
    }

    static CheckResult checkTables(ForwardingTables tables) {
        return Checker.check(tables.fabric(), CheckOptions.defaults().withRoutes(Routes.onOneLane(tables)));
    }
}
