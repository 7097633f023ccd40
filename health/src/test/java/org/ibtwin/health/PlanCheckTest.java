package org.ibtwin.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.INFO;
import static org.ibtwin.fabric.Severity.WARNING;
import static org.ibtwin.health.Faults.port;
import static org.ibtwin.health.Faults.replugged;
import static org.ibtwin.health.Faults.withCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanCheckTest {
    private static final String HEADING = "from_node,from_port,to_node,to_port\n";
    private static final Pattern MOVE = Pattern.compile("(?i)move the plug in (.+?) to (.+?)[;.]");

    private final Fabric tree = Fabrics.fatTree2(8, "4xEDR");

    @TempDir
    Path folder;

    @Test
    void twoSwappedCablesAreOneFindingThatSaysWhichPlugGoesWhere() {
        List<Port> ports = List.of(port(tree, "leaf001:5"), port(tree, "leaf001:7"));

        assertThat(against(replugged(tree, ports, ports.reversed()), CablePlan.of("old", tree)))
                .extracting(Finding::code, Finding::summary, Finding::advice)
                .containsExactly(tuple(
                        "miscabled",
                        "two cables are swapped",
                        "Move the plug in leaf001:7 to leaf001:5; move the plug in leaf001:5 to leaf001:7."));
    }

    @Test
    void anyRotationIsOneFindingWhoseAdviceRestoresThePlan() {
        CablePlan plan = CablePlan.of("old", tree);
        for (int seed = 0; seed < 60; seed++) {
            List<Port> sockets = new ArrayList<>(tree.ports());
            sockets.removeIf(port -> !port.isLinked() || !port.node().name().startsWith("leaf"));
            Collections.shuffle(sockets, new Random(seed));
            List<Port> from = sockets.subList(0, 2 + seed % 5);
            List<Port> to = new ArrayList<>(from);
            Collections.rotate(to, 1);
            Fabric miscabled = replugged(tree, from, to);

            List<Finding> findings = against(miscabled, plan);

            assertThat(findings).as("seed %d", seed).extracting(Finding::code).containsExactly("miscabled");
            assertThat(against(followAdvice(miscabled, findings.getFirst()), plan))
                    .isEmpty();
        }
    }

    @Test
    void aPlugInAFreePortIsOneFinding() {
        Fabric roomy = tree.without(List.of(port(tree, "leaf000:1").link()));
        Fabric miscabled = replugged(roomy, List.of(port(roomy, "leaf000:5")), List.of(port(roomy, "leaf000:1")));

        assertThat(withCode(against(miscabled, CablePlan.of("old", roomy)), "miscabled"))
                .extracting(Finding::advice)
                .containsExactly("Move the plug in leaf000:1 to leaf000:5.");
    }

    @Test
    void missingAndUnplannedCablesAreEachReportedOnce() {
        Fabric planned = tree.without(List.of(port(tree, "leaf000:5").link()));
        Fabric built = tree.without(List.of(port(tree, "leaf003:8").link()));

        assertThat(against(built, CablePlan.of("old", planned)))
                .extracting(Finding::code, Finding::severity, Finding::where)
                .containsExactly(
                        tuple("missing-link", ERROR, "leaf003:8 <-> spine003:4"),
                        tuple("unplanned-link", WARNING, "leaf000:5 <-> spine000:1"));
    }

    @Test
    void aPlanOfSwitchCablesSaysNothingOfHosts() throws IOException {
        CheckResult result = Checker.check(tree, CheckOptions.defaults().withPlan(list(switchCables())));

        assertThat(result.findings()).isEmpty();
        assertThat(result.plan()).hasValue(new CheckResult.PlanFigures(32, 32));
        assertThat(result.notices()).extracting(Notice::code).containsExactly("partial-plan");
    }

    @Test
    void aMistypedNameGetsTheNearOnesAndNothingElse() throws IOException {
        assertThat(against(tree, list(switchCables().replace("leaf002,6", "laef002,6"))))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.code()).isEqualTo("unknown-node");
                    assertThat(finding.evidence()).contains("'laef002'", "nearest names are leaf002");
                });
    }

    @Test
    void aPlanOfAnotherFabricIsRefused() {
        assertThatThrownBy(() -> against(tree, list("leaf-1,1,spine-1,1\n")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("plan.csv:2: 2 of the plan's 2 names are unknown", "leaf001");
    }

    @Test
    void rowsThatContradictThePlanOrTheFabricAreNamed() throws IOException {
        assertThat(against(tree, list(switchCables() + "leaf000,5,spine001,1\nleaf000,99,spine000,1\n")))
                .extracting(Finding::code)
                .containsExactly("plan", "plan");
    }

    @Test
    void aHostIsMetByAnyOfItsAdaptersUnlessThePlanNamesOne() throws IOException {
        FabricBuilder builder = Fabric.builder();
        NodeBuilder leaf = builder.addNode(NodeKind.SWITCH, 0x100, "leaf", 4);
        for (int i = 0; i < 2; i++) {
            NodeBuilder adapter = builder.addNode(NodeKind.ADAPTER, 0x200 + i, "gpu1 mlx5_" + i, 1);
            builder.connect(leaf, 1 + i, adapter, 1, LinkRate.parse("4xNDR"));
        }
        Fabric fabric = builder.build();

        assertThat(against(fabric, list("GPU1.example.org,1,leaf,2\ngpu1,2,leaf,IB1/1\n")))
                .isEmpty();
        assertThat(against(fabric, list("gpu1,mlx5_0/1,leaf,2\ngpu1,GPU1 mlx5_1,leaf,1\n")))
                .extracting(Finding::summary)
                .containsExactly("two cables are swapped");
    }

    @Test
    void aHostsAdapterThatIsDownIsAMissingCableHoweverThePlanNamesIt() throws IOException {
        Fabric fabric = pair(0x100, "leaf", 0x200, "n1 mlx5_0");

        for (String absent : List.of("n1,mlx5_1", "n1,1", "n1,2", "n1,")) {
            assertThat(against(fabric, list(absent + ",leaf,2\nn1,1,leaf,1\n")))
                    .as(absent)
                    .extracting(Finding::code, Finding::severity)
                    .containsExactly(tuple("missing-link", ERROR));
        }
    }

    @Test
    void anEarlierDumpGoesByGuidThenByNameThenByPlace() {
        Fabric earlier = pair(0x100, "leaf", 0x200, "n1 mlx5_0");

        assertThat(against(pair(0x100, "renamed", 0x200, "n2 mlx5_0"), CablePlan.of("old", earlier)))
                .isEmpty();
        for (Fabric now : List.of(pair(0x100, "leaf", 0x300, "n1 mlx5_0"), pair(0x300, "new", 0x200, "n1 mlx5_0"))) {
            assertThat(against(now, CablePlan.of("old", earlier)))
                    .extracting(Finding::code, Finding::severity)
                    .containsExactly(tuple("replaced-node", INFO));
        }
    }

    @Test
    void aHostThatIsGoneIsAMissingNode() {
        Fabric earlier = Fabrics.oneSwitch(4, "4xEDR");
        Sketch now = new Sketch("4xEDR");
        now.addSwitch("switch", 4, 3);

        assertThat(against(now.build(), CablePlan.of("old", earlier)))
                .extracting(Finding::code, Finding::evidence)
                .containsExactly(tuple("missing-node", "switch:4 is down"));
    }

    @Test
    void aLinkBelowItsPlannedRateIsDegraded() {
        assertThat(against(Fabrics.oneSwitch(1, "4xFDR"), CablePlan.of("old", Fabrics.oneSwitch(1, "4xEDR"))))
                .extracting(Finding::evidence)
                .containsExactly("it runs at 4xFDR; the plan has 4xEDR");
    }

    @Test
    void aRealFabricWithDirectorsMeetsItsPlan() {
        Fabric fabric = FabricReader.read(Corpus.file("ibnetdiscover/sat11-director-putty-hdr.txt"))
                .fabric();
        CablePlan plan = PlanReader.read(Corpus.file("cabling-plan/sat11-switch-to-switch.ndt"))
                .plan();

        assertThat(Checker.check(fabric, CheckOptions.defaults().withPlan(plan)).plan())
                .hasValue(new CheckResult.PlanFigures(3195, 3195));
    }

    @Test
    void anIbdmTopologyShowsWhatAWholeTreeHasBeyondIt() {
        FabricBuilder builder = Fabric.builder();
        LinkRate rate = LinkRate.parse("4xSDR");
        List<NodeBuilder> switches = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            switches.add(builder.addNode(NodeKind.SWITCH, 0x100 + i, "SW-" + i / 4 + "-" + i % 4, 8));
        }
        for (int i = 0; i < 16; i++) {
            NodeBuilder leaf = switches.get(4 + i / 4);
            NodeBuilder host = builder.addNode(NodeKind.ADAPTER, 0x200 + i, "H-" + (i + 1) + " HCA-1", 2);
            builder.connect(leaf, 1 + i % 4, host, 1, rate)
                    .connect(leaf, 5 + i % 4, switches.get(i % 4), 1 + i / 4, rate);
        }

        assertThat(against(
                        builder.build(),
                        PlanReader.read(Corpus.file("ibdm-topo/fat-tree-missing-link.topo"))
                                .plan()))
                .extracting(Finding::where)
                .containsExactly("SW-0-1:3 <-> SW-1-2:6", "SW-1-2:2 <-> H-10 HCA-1:1", "SW-1-3:3 <-> H-15 HCA-1:1");
    }

    private static List<Finding> against(Fabric fabric, CablePlan plan) {
        return Checker.check(fabric, CheckOptions.defaults().withPlan(plan)).findings();
    }

    private static Fabric followAdvice(Fabric fabric, Finding finding) {
        List<Port> from = new ArrayList<>();
        List<Port> to = new ArrayList<>();
        for (Matcher move = MOVE.matcher(finding.advice()); move.find(); ) {
            from.add(port(fabric, move.group(1)));
            to.add(port(fabric, move.group(2)));
        }
        return replugged(fabric, from, to);
    }

    private static Fabric pair(long switchGuid, String switchName, long hostGuid, String hostName) {
        FabricBuilder builder = Fabric.builder();
        NodeBuilder leaf = builder.addNode(NodeKind.SWITCH, switchGuid, switchName, 4);
        return builder.connect(
                        leaf, 1, builder.addNode(NodeKind.ADAPTER, hostGuid, hostName, 1), 1, LinkRate.parse("4xEDR"))
                .build();
    }

    private String switchCables() {
        return tree.links().stream()
                .filter(Link::joinsSwitches)
                .map(link -> (link.a() + "," + link.b() + "\n").replace(':', ','))
                .collect(Collectors.joining());
    }

    private CablePlan list(String rows) throws IOException {
        return PlanReader.read(Files.writeString(folder.resolve("plan.csv"), HEADING + rows))
                .plan();
    }
}
