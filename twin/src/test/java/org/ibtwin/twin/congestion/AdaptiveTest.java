package org.ibtwin.twin.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.twin.congestion.Bench.ADAPTIVE;
import static org.ibtwin.twin.congestion.Bench.PLAIN;
import static org.ibtwin.twin.congestion.Bench.RULES;
import static org.ibtwin.twin.congestion.Bench.US;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Qos;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.AdaptiveRouting;
import org.ibtwin.sim.CongestionControl;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.twin.internal.scenario.Fault;
import org.ibtwin.twin.internal.scenario.Management;
import org.ibtwin.twin.internal.scenario.Targets;
import org.ibtwin.twin.internal.scenario.Testbed;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.Workloads;
import org.ibtwin.workload.internal.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AdaptiveTest {
    private static final Fabric TREE = Fabrics.fatTree2(8, "4xEDR");
    private static final Routes ROUTES = Bench.route(TREE);
    private static final Workload PERMUTATION = Workloads.permutation(32, 500_000, 1);

    @ParameterizedTest
    @CsvSource({"2,16,4xNDR,2000000", "3,8,4xHDR,2000000", "3,4,4xEDR,16000000", "3,16,4xNDR,4000000"})
    void aRandomPermutationGetsOver90PercentOfPayloadRate(int levels, int radix, String rate, long bytes) {
        Fabric tree = levels == 2 ? Fabrics.fatTree2(radix, rate) : Fabrics.fatTree3(radix, rate);

        SimulationResult result = Bench.run(
                Bench.route(tree), Workloads.permutation(tree.hostPorts().size(), bytes, 1), ADAPTIVE);

        assertThat(result.meanHostGbps())
                .isGreaterThan(0.9 * PLAIN.payloadGbps(tree.links().getFirst().rate(), bytes));
        assertThat(result.reorderedPackets()).isPositive();
        assertThat(result.retransmittedPackets()).isZero();
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 12));
    }

    /** Buffers of two packets close any credit loop that there is. */
    @ParameterizedTest
    @MethodSource("seeds")
    void damagedFabricsNeverDeadlock(int seed) {
        Fabric fabric = switch (seed % 4) {
            case 0 -> Fabrics.damaged(TREE, 3, seed);
            case 1 -> Fabrics.damaged(Fabrics.fatTree3(6, "4xEDR"), 6, seed);
            case 2 -> Fabrics.damaged(Fabrics.torus(2, "4xEDR", 4, 4), 3, seed);
            default -> Fabrics.random(seed);
        };
        int ranks = fabric.hostPorts().size();

        SimulationResult result = Bench.run(
                Bench.route(fabric), Workloads.allToAll(ranks, ranks * 12_000L), ADAPTIVE.withBufferBytes(9 << 10));

        assertThat(result.deadlock()).isEmpty();
        assertThat(result.deliveredBytes()).isEqualTo(12_000L * ranks * (ranks - 1));
    }

    @Test
    void otherServiceLevelsAndAThresholdOutOfReachKeepToTheTables() {
        List<PortTraffic> fixed = Bench.run(ROUTES, PERMUTATION, PLAIN).ports();

        assertThat(run(RULES.withServiceLevels(Set.of(1))).ports()).isEqualTo(fixed);
        assertThat(run(RULES.withThresholdBytes(1 << 30)).ports()).isEqualTo(fixed);
    }

    @Test
    void flowletsThatOutlastAllQueuesStayInOrder() {
        SimulationResult result = run(RULES.withAgeingPs(1_000 * US).withOutOfOrderPlacement(false));

        assertThat(result.reorderedPackets()).isZero();
        assertThat(result.retransmittedPackets()).isZero();
    }

    @Test
    void flowsThatShareASlotOfTheFlowletTableStayInOrder() {
        // A spine has a group of parallel cables for each leaf, and no port is in two of them.
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder spine = sketch.addSwitch("spine", 64, 0);
        for (int i = 0; i < 8; i++) {
            NodeBuilder leaf = sketch.addSwitch("leaf" + i, 16, 8);
            IntStream.range(0, 8).forEach(_ -> sketch.connect(leaf, spine));
        }
        Workload manyFlows = Workloads.uniform(64, 65_536, 0.8, 500 * US, 1);

        SimulationResult result = Bench.run(
                Bench.route(sketch.build()), manyFlows, PLAIN.withAdaptiveRouting(RULES.withAgeingPs(1_000_000 * US)));

        assertThat(result.dataPackets()).isGreaterThan(50_000);
        assertThat(result.reorderedPackets()).isZero();
    }

    /** Each NAK names a later packet than the last, and progress gives a connection its retries back. */
    @Test
    void adaptersThatNakPayInPacketsAndLoseNoConnection() {
        SimulationResult result = Bench.run(
                ROUTES,
                PERMUTATION,
                PLAIN.withAdaptiveRouting(RULES.withOutOfOrderPlacement(false)).withRetryCount(2));

        assertThat(result.reorderedPackets()).isPositive();
        assertThat(result.retransmittedPackets()).isPositive();
        assertThat(result.failedMessages()).isZero();
        assertThat(result.deliveredBytes()).isEqualTo(32 * 500_000);
    }

    @Test
    void aDeadSpineIsAvoidedWithNoManager() {
        Management none = Management.defaults().withoutManagers();
        try (Testbed testbed = testbed(none, "switch-down spine001 at 1us")) {
            testbed.runUntil(2 * US);

            SimulationResult result = runOn(testbed, PERMUTATION, 1_000 * US);

            assertThat(result.discardedPackets()).isZero();
            assertThat(result.deliveredBytes()).isEqualTo(32 * 500_000);
        }
    }

    @Test
    void eachPacketThatWasSentAndNotReceivedCountsAsLost() {
        try (Testbed testbed = testbed(Management.defaults().withoutManagers(), "switch-down spine001 at 10us")) {
            SimulationResult result = runOn(testbed, PERMUTATION, 1_000 * US);

            long missing = result.ports().stream()
                    .mapToLong(port -> port.sentPackets() - port.receivedPackets())
                    .sum();
            assertThat(result.ports().stream()
                            .mapToLong(PortTraffic::cutOffPackets)
                            .sum())
                    .isPositive()
                    .isEqualTo(missing);
            assertThat(result.discardedPackets()).isGreaterThanOrEqualTo(missing);
        }
    }

    /** The spine turns packets for that leaf away, and the other leaves' old groups would send them back to it. */
    @Test
    void groupsFollowARerouteAndMakeNoLoopMeanwhile() {
        try (Testbed testbed = testbed(Management.defaults(), "link-down leaf000:5 at 10us")) {
            SimulationResult result = runOn(testbed, toFirstLeaf(20_000_000), 20_000 * US);

            assertThat(result.deliveredBytes()).isEqualTo(20_000_000);
            assertThat(result.ports())
                    .filteredOn(port -> port.port().node().equals(leafOf(8)))
                    .allMatch(port -> port.port().number() < 5 || port.receivedBytes() < 1_000_000);
            assertThat(uplinksUsed(testbed)).isEqualTo(3);
        }
    }

    /** The manager drops the highest LID at once, and rests long enough for new groups before it repairs the rest. */
    @Test
    void aDeadSpineIsStillAvoidedWhileTheManagerIsHalfDone() {
        try (Testbed testbed = testbed(Management.defaults(), "switch-down spine003 at 1us")) {
            testbed.runUntil(2 * US);

            SimulationResult result = runOn(testbed, Workloads.shift(32, 16_000_000, 16), 3_000 * US);

            assertThat(result.discardedPackets()).isZero();
            assertThat(result.deliveredBytes()).isEqualTo(32 * 16_000_000L);
        }
    }

    @Test
    void aCableThatIsBackIsUsedAgain() {
        try (Testbed testbed = testbed(Management.defaults(), "link-down leaf000:5 at 10us for 20ms")) {
            runOn(testbed, toFirstLeaf(1), 15_000 * US);
            assertThat(uplinksUsed(testbed)).isEqualTo(3);
            testbed.runUntil(100_000 * US);

            assertThat(uplinksUsed(testbed)).isEqualTo(4);
        }
    }

    @Test
    void threadsChangeNothingWithEverythingOn() {
        Qos qos = Qos.defaults().withAllPorts(tables -> tables.withLanes(Collections.nCopies(16, 2)));
        SimulationSettings all = PLAIN.withAdaptiveRouting(RULES.withAgeingPs(US / 2))
                .withCongestionControl(CongestionControl.defaults())
                .withQos(qos);
        Workload uniform = Workloads.uniform(32, 300_000, 1, 150 * US, 1);

        SimulationResult alone = Bench.run(ROUTES, uniform, all.withThreads(1));

        assertThat(alone.congestionTrees()).isNotEmpty();
        assertThat(alone.reorderedPackets()).isPositive();
        assertThat(Bench.run(ROUTES, uniform, all.withThreads(3))).isEqualTo(alone);
    }

    private static SimulationResult run(AdaptiveRouting rules) {
        return Bench.run(ROUTES, PERMUTATION, PLAIN.withAdaptiveRouting(rules));
    }

    private static Testbed testbed(Management management, String fault) {
        Testbed testbed = new Testbed(ROUTES, 1, ADAPTIVE.withAckTimeoutPs(1_000 * US), management);
        testbed.schedule(Fault.parse(fault), new Targets(TREE, management, Map.of()));
        return testbed;
    }

    private static SimulationResult runOn(Testbed testbed, Workload workload, long forPs) {
        LiveJob job = testbed.network().start(JobSetup.of(TREE.hostPorts(), workload));
        testbed.runUntil(testbed.nowPs() + forPs);
        return job.result();
    }

    /** Counts the uplinks by which a new flow reaches the first leaf, and requires that it loses nothing. */
    private static long uplinksUsed(Testbed testbed) {
        List<PortTraffic> before = testbed.network().portTraffic();
        SimulationResult result = runOn(testbed, toFirstLeaf(400_000), 100 * US);
        assertThat(result.deliveredBytes()).isEqualTo(400_000);
        List<PortTraffic> after = result.ports();
        return IntStream.range(0, after.size())
                .filter(i -> after.get(i).port().node().equals(leafOf(0)))
                .filter(i -> after.get(i).receivedBytes() - before.get(i).receivedBytes() > 50_000)
                .count();
    }

    private static Workload toFirstLeaf(long bytes) {
        return Bench.flows(TREE, Flow.at(0, 8, 0, bytes));
    }

    private static Node leafOf(int host) {
        return TREE.hostPorts().get(host).peer().node();
    }
}
