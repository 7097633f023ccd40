package org.ibtwin.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.WARNING;
import static org.ibtwin.health.Faults.check;
import static org.ibtwin.health.Faults.node;
import static org.ibtwin.health.Faults.port;
import static org.ibtwin.health.Faults.withCode;
import static org.ibtwin.health.Faults.withRate;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Shape;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FabricCheckTest {
    private final Fabric tree = Fabrics.fatTree2(8, "4xEDR");

    @Test
    void healthyFabricsDrawNoFinding() {
        assertThat(List.of(
                        tree,
                        Fabrics.fatTree3(6, "4xNDR"),
                        Fabrics.torus(2, "4xFDR", 4, 4, 3),
                        Fabrics.torus(1, "4xFDR", 4),
                        Fabrics.oneSwitch(5, "1xSDR")))
                .allSatisfy(fabric -> assertThat(check(fabric)).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"selene-compute-hdr.txt", "topograph-ndr-2025.txt", "sx6036-qdr-fdr10.txt", "ufm-lab-mixed.txt"})
    void workingRealFabricsDrawNoError(String name) {
        FabricFile file = FabricReader.read(Corpus.file("ibnetdiscover/" + name));

        assertThat(Checker.check(file, CheckOptions.defaults()).findings())
                .noneMatch(finding -> finding.severity() == ERROR);
    }

    @Test
    void aDiscoveryErrorInTheDumpIsAFinding() {
        FabricFile file = FabricReader.read(Corpus.file("ibnetdiscover/stderr-mixed-in.txt"));

        assertThat(withCode(Checker.check(file, CheckOptions.defaults()).findings(), "incomplete-discovery"))
                .isNotEmpty();
    }

    @Test
    void aDesignWithoutLidsIsNotInError() {
        FabricBuilder copy = tree.toBuilder();
        tree.endPorts().forEach(port -> node(copy, port).lid(port.number(), 0, 0));
        CheckResult result = Checker.check(copy.build(), CheckOptions.defaults());

        assertThat(result.findings()).isEmpty();
        assertThat(result.notices()).extracting(Notice::code).containsExactly("no-lids");
    }

    @Test
    void badAddressesAreNamedWorstFirst() {
        List<Port> hosts = tree.hostPorts();
        FabricBuilder copy = tree.toBuilder();
        node(copy, hosts.get(0)).lid(1, 0xFFFF, 0);
        node(copy, hosts.get(1)).lid(1, 400, 2);
        node(copy, hosts.get(2)).lid(1, 403, 0);
        node(copy, hosts.get(3)).lid(1, 404, 0);
        node(copy, hosts.get(4)).portGuid(1, hosts.get(5).guid());

        assertThat(check(copy.build()))
                .extracting(Finding::code, finding -> finding.ports().toString())
                .containsExactly(
                        tuple("duplicate-guid", hosts.subList(4, 6).toString()),
                        tuple("duplicate-lid", hosts.subList(1, 3).toString()),
                        tuple("invalid-lid", hosts.subList(0, 1).toString()));
    }

    @ParameterizedTest
    @CsvSource({"leaf002:6,1xEDR,error", "leaf002:6,4xFDR,warning", "leaf002:1,4xSDR,warning", "leaf002:1,2xEDR,error"})
    void aSlowLinkIsNamedByBothEnds(String name, String rate, String severity) {
        Port port = port(tree, name);

        assertThat(check(withRate(tree, rate, name))).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("degraded-link");
            assertThat(finding.severity()).hasToString(severity);
            assertThat(finding.where()).contains(port.toString(), port.peer().toString());
            assertThat(finding.evidence()).contains(rate, "4xEDR");
        });
    }

    @Test
    void aLeafOfAnOlderGenerationIsNoFault() {
        String[] ports =
                IntStream.rangeClosed(1, 8).mapToObj(port -> "leaf003:" + port).toArray(String[]::new);

        assertThat(check(withRate(tree, "4xFDR", ports))).isEmpty();
    }

    @Test
    void splitPortsAreNoFault() {
        Sketch sketch = new Sketch("4xHDR");
        NodeBuilder leaf = sketch.addSwitch("leaf", 81, 10).device(0x2C9, 0xD2F0);
        sketch.connect(leaf, sketch.addHost(), "2xHDR");
        sketch.connect(leaf, sketch.addHost().device(0x2C9, 0x101B), "2xHDR");

        assertThat(check(sketch.build())).isEmpty();
    }

    @Test
    void aLoneLinkIsHeldAgainstItsDevices() {
        Sketch sketch = new Sketch("4xSDR");
        sketch.connect(
                sketch.addSwitch("leaf", 40, 0).device(0x2C9, 0xD2F0),
                sketch.addHost().device(0x2C9, 0x1017));

        assertThat(check(sketch.build()))
                .extracting(Finding::severity, Finding::evidence)
                .containsExactly(tuple(WARNING, "it runs at 4xSDR; Quantum and ConnectX-5 can run 4xEDR"));
    }

    @Test
    void cablesPulledFromATreeAreFoundExactly() {
        for (Fabric whole : List.of(Fabrics.fatTree2(16, "4xEDR"), Fabrics.fatTree3(12, "4xEDR"))) {
            for (int seed = 0; seed < 20; seed++) {
                Fabric damaged = Fabrics.damaged(whole, 1 + seed, seed);
                List<Set<Integer>> pulled = whole.links().stream()
                        .filter(link -> !damaged.ports().get(link.a().index()).isLinked())
                        .map(link -> nodes(List.of(link.a(), link.b())))
                        .toList();

                assertThat(withCode(check(damaged), "missing-link"))
                        .extracting(finding -> nodes(finding.ports()))
                        .as("seed %d", seed)
                        .containsExactlyInAnyOrderElementsOf(pulled);
            }
        }
    }

    @Test
    void aGapIsNamedByThePortsThatLikeSwitchesUse() {
        Fabric damaged = tree.without(List.of(
                port(tree, "leaf002:6").link(),
                port(tree, "leaf002:1").link(),
                port(tree, "leaf005:6").link()));

        assertThat(withCode(check(damaged), "missing-link"))
                .extracting(Finding::where)
                .containsExactly("leaf002:6 <-> spine001:3", "leaf005:6 <-> spine001:6");
    }

    @Test
    void uplinksThatDoNotDivideEvenlyAreNoGap() {
        Sketch sketch = new Sketch("4xEDR");
        List<NodeBuilder> spines = IntStream.range(0, 4)
                .mapToObj(i -> sketch.addSwitch("spine" + i, 36, 0))
                .toList();
        for (int leaf = 0, cable = 0; leaf < 6; leaf++) {
            NodeBuilder node = sketch.addSwitch("leaf" + leaf, 36, 8);
            for (int i = 0; i < 6; i++) {
                sketch.connect(node, spines.get(cable++ % spines.size()));
            }
        }

        assertThat(check(sketch.build())).isEmpty();
    }

    @Test
    void aLeafWithoutUplinksIsDisconnected() {
        List<Link> uplinks = IntStream.rangeClosed(5, 8)
                .mapToObj(port -> port(tree, "leaf001:" + port).link())
                .toList();

        assertThat(check(tree.without(uplinks)))
                .extracting(Finding::code, Finding::severity, Finding::where)
                .containsExactly(tuple("disconnected", ERROR, "leaf001"));
    }

    @Test
    void singlePointsOfFailureAreThoseWhoseRemovalPartsHosts() {
        for (int seed = 0; seed < 40; seed++) {
            Fabric fabric = Fabrics.random(seed);
            Set<String> expected = new HashSet<>();
            for (Link link : fabric.links()) {
                if (link.joinsSwitches() && partsHosts(fabric, List.of(link))) {
                    expected.add(link.toString());
                }
            }
            for (Node node : fabric.switches()) {
                if (partsHosts(
                        fabric, node.linkedPorts().stream().map(Port::link).toList())) {
                    expected.add(node.name());
                }
            }

            assertThat(withCode(check(fabric), "single-point-of-failure"))
                    .extracting(Finding::where)
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void aDualStarNeedsNoSecondCrossLink() {
        FabricBuilder builder = Fabric.builder();
        LinkRate rate = LinkRate.parse("4xEDR");
        NodeBuilder a = builder.addNode(NodeKind.SWITCH, 0x100, "a", 4);
        NodeBuilder b = builder.addNode(NodeKind.SWITCH, 0x200, "b", 4);
        for (int port = 1; port <= 3; port++) {
            NodeBuilder host = builder.addNode(NodeKind.ADAPTER, 0x300 + port, "n" + port + " mlx4_0", 2);
            builder.connect(host, 1, a, port, rate).connect(host, 2, b, port, rate);
        }

        assertThat(check(builder.connect(a, 4, b, 4, rate).build())).isEmpty();
    }

    private static boolean partsHosts(Fabric fabric, List<Link> pulled) {
        return Shape.of(fabric.without(pulled)).parts().stream()
                        .filter(part -> !part.hostPorts().isEmpty())
                        .count()
                > 1;
    }

    private static Set<Integer> nodes(List<Port> ports) {
        return ports.stream().map(port -> port.node().index()).collect(Collectors.toSet());
    }
}
