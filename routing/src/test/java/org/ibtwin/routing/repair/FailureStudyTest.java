package org.ibtwin.routing.repair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.routing.repair.RepairTest.auto;
import static org.ibtwin.routing.repair.RepairTest.without;

import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.SampleTables;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.EndPorts;
import org.ibtwin.routing.internal.tables.HostPaths;
import org.ibtwin.routing.internal.tables.Pairings;
import org.ibtwin.routing.score.Bandwidth;
import org.ibtwin.routing.score.Scorer;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FailureStudyTest {
    static LongStream seeds() {
        return LongStream.range(0, 20);
    }

    @Test
    void aHostsCableCutsOffThatHostAndSilencesItsPartner() {
        Fabric fabric = Fabrics.oneSwitch(10, "4xEDR");
        Port host = fabric.hostPorts().getFirst();

        FailureCost cost = FailureStudy.of(auto(fabric)).costOf(List.of(host.link()));

        assertThat(cost.cutOff()).containsExactly(host);
        assertThat(cost.changedEntries()).isZero();
        assertThat(cost.after().gbpsPerHost()).isCloseTo(80, within(1e-9));
    }

    @Test
    void aLeafCutsOffItsHostsAndASpineNone() {
        Fabric fabric = Fabrics.fatTree2(8, "4xEDR");
        FailureStudy study = FailureStudy.of(auto(fabric));

        assertThat(study.costOf(linksOf(fabric.switches().getFirst())).cutOff())
                .isEqualTo(fabric.hostPorts().subList(0, 4));
        FailureCost spine = study.costOf(linksOf(fabric.switches().getLast()));
        assertThat(spine.cutOff()).isEmpty();
        assertThat(spine.after().effectiveBisection()).isLessThan(spine.before().effectiveBisection());
    }

    @Test
    void aPartThatWasSeparateAllAlongIsNotBlamedOnTheFailure() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.connect(sketch.addSwitch("small", 8, 2), sketch.addSwitch("large", 8, 3));
        sketch.addSwitch("island", 8, 7);
        Fabric fabric = sketch.build();

        FailureCost cost = FailureStudy.of(auto(fabric))
                .costOf(List.of(fabric.switches().getFirst().port(3).link()));

        assertThat(cost.cutOff()).isEqualTo(fabric.hostPorts().subList(0, 2));
    }

    @Test
    void faultyTablesAreRepairedFirst() {
        FailureStudy study = FailureStudy.of(SampleTables.shortest(Fabrics.torus(1, "4xEDR", 5), 1));

        assertThat(study.notices()).map(Notice::code).containsExactly("old-credit-loop", "repaired-first");
        FailureCost nothing = study.costOf(List.of());
        assertThat(nothing.after()).isEqualTo(nothing.before());
    }

    @Test
    void threadsGetTheSameAnswers() {
        Fabric fabric = Fabrics.torus(2, "4xEDR", 4, 4);
        FailureStudy study = FailureStudy.of(auto(fabric));

        assertThat(fabric.links().parallelStream()
                        .map(link -> study.costOf(List.of(link)))
                        .toList())
                .isEqualTo(fabric.links().stream()
                        .map(link -> study.costOf(List.of(link)))
                        .toList());
    }

    @Test
    void agreesWithRepairingAndScoringFromScratch() {
        ForwardingTables tables = auto(Fabrics.fatTree2(8, "4xEDR"));
        FailureStudy study = FailureStudy.of(tables);
        for (Link cable : linksOf(tables.fabric().switches().getLast())) {
            FailureCost cost = study.costOf(List.of(cable));
            Repair repair = Repair.of(without(tables, List.of(cable)));

            assertThat(cost.brokenEntries()).isEqualTo(repair.brokenEntries());
            assertThat(cost.after().gbpsPerHost())
                    .isCloseTo(new Scorer(repair.tables()).bandwidth().gbpsPerHost(), withinPercentage(1));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void followingOnlyTheFlowsThatMoveGivesTheBandwidthOfScoringAll(long seed) {
        Fabric fabric = Fabrics.random(seed);
        ForwardingTables old = SampleTables.shortest(fabric, seed);
        ForwardingTables changed = SampleTables.spoiled(old, 40, seed);
        HostPaths paths = new HostPaths(new SwitchGraph(fabric), new EndPorts(fabric));
        Bandwidth before = new Scorer(old).bandwidth(10, seed);
        BitSet everyHost = new BitSet();
        everyHost.set(0, paths.hosts().size());

        Bandwidth after = new SampledTraffic(paths, new Pairings(paths, 10, seed), old::port, before)
                .after(changed::port, everyHost, new BitSet());

        Bandwidth expected = new Scorer(changed).bandwidth(10, seed);
        assertThat(after.effectiveBisection()).isCloseTo(expected.effectiveBisection(), within(1e-9));
        assertThat(after.gbpsPerHost()).isCloseTo(expected.gbpsPerHost(), within(1e-9));
    }

    private static List<Link> linksOf(Node node) {
        return node.linkedPorts().stream().map(Port::link).toList();
    }
}
