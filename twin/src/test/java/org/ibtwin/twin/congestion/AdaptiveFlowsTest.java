package org.ibtwin.twin.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.congestion.Bench.ADAPTIVE;
import static org.ibtwin.twin.congestion.Bench.US;

import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.flow.FlowNetwork;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.Workloads;
import org.ibtwin.workload.internal.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The flow engine under adaptive routing. */
class AdaptiveFlowsTest {
    private static final SimulationSettings FLOWS = ADAPTIVE.withEngine(SimulationEngine.FLOW);
    private static final double PAYLOAD_GBPS = 100 * 4096 / 4122.0;
    private static final int WIDTH = 4;
    private static final Routes SLOW_FAR_AHEAD = Bench.route(threeLevelsWithASlowLinkToTheLastLeaf());

    /**
     * Four hosts send to the leaf with the slow link. A short burst gives that link a quarter of all, which it carries
     * at a quarter of the rate. A long one fills the buffers, and then uses all 3.25 links.
     */
    @ParameterizedTest
    @CsvSource({"500000, 4", "1000000000, 1.2308"})
    void aSlowLinkFarAheadIsAvoidedOnlyOnceTheBuffersBeforeItAreFull(long bytes, double slowdown) {
        SimulationResult result = Bench.run(SLOW_FAR_AHEAD, toTheLastLeaf(bytes), FLOWS);

        assertThat((double) result.completionPs())
                .isCloseTo(slowdown * bytes * 8e3 / PAYLOAD_GBPS, withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(longs = {250_000, 1_000_000, 4_000_000, 16_000_000})
    void betweenTheTwoItFollowsThePacketEngine(long bytes) {
        Workload traffic = toTheLastLeaf(bytes);

        assertThat(Bench.run(SLOW_FAR_AHEAD, traffic, FLOWS).completionPs())
                .isCloseTo(Bench.run(SLOW_FAR_AHEAD, traffic, ADAPTIVE).completionPs(), withinPercentage(10));
    }

    /** The links in are 3 to 2 and those out 2 to 3, so no one division of a flow suits both. */
    @Test
    void flowsFillEachWayThatHasRoom() {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder left = sketch.addSwitch("left", 12, 6);
        NodeBuilder right = sketch.addSwitch("right", 12, 6);
        for (int links : new int[] {2, 3}) {
            NodeBuilder spine = sketch.addSwitch("spine" + links, 5, 0);
            IntStream.range(0, links).forEach(_ -> sketch.connect(left, spine));
            IntStream.range(links, 5).forEach(_ -> sketch.connect(spine, right));
        }

        SimulationResult result = Bench.run(Bench.route(sketch.build()), Workloads.shift(12, 1_000_000_000, 6), FLOWS);

        assertThat(result.meanHostGbps()).isCloseTo(4 * PAYLOAD_GBPS / 6, withinPercentage(0.1));
    }

    @Test
    void readingTheCountersChangesNoTime() {
        Workload traffic = Workloads.allToAll(4 * WIDTH, 16 << 20);
        try (FlowNetwork network = new FlowNetwork(Subnet.configured(SLOW_FAR_AHEAD), FLOWS)) {
            LiveJob job = network.start(JobSetup.of(SLOW_FAR_AHEAD.fabric().hostPorts(), traffic), _ -> {});
            long sentBytes = 0;
            while (job.isRunning()) {
                network.advance(network.nowPs() + 7 * US, Integer.MAX_VALUE);
                long sentNow = network.portTraffic().stream()
                        .mapToLong(PortTraffic::sentBytes)
                        .sum();
                assertThat(sentNow).isGreaterThanOrEqualTo(sentBytes);
                sentBytes = sentNow;
            }

            assertThat(job.result().completionPs())
                    .isCloseTo(Bench.run(SLOW_FAR_AHEAD, traffic, FLOWS).completionPs(), withinPercentage(0.1));
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void onAnyFabricAllArrivesAndNoLinkCarriesMoreThanItCan(int seed) {
        Fabric fabric = seed % 2 == 0 ? Fabrics.random(seed) : Fabrics.damaged(Fabrics.fatTree3(4, "4xEDR"), 3, seed);
        int ranks = fabric.hostPorts().size();

        SimulationResult result = Bench.run(Bench.route(fabric), Workloads.allToAll(ranks, ranks * 700_000L), FLOWS);

        assertThat(result.deliveredBytes()).isEqualTo(700_000L * ranks * (ranks - 1));
        assertThat(result.ports()).allMatch(port -> port.busyPs() <= result.completionPs());
    }

    private static Workload toTheLastLeaf(long bytes) {
        return Bench.flows(
                SLOW_FAR_AHEAD.fabric(),
                IntStream.range(0, WIDTH)
                        .mapToObj(host -> Flow.at(0, host, 3 * WIDTH + host, bytes))
                        .toArray(Flow[]::new));
    }

    /** Two pods of two leaves, with four ways up from each leaf and two from each switch above. */
    private static Fabric threeLevelsWithASlowLinkToTheLastLeaf() {
        Sketch sketch = new Sketch("4xEDR");
        List<NodeBuilder> leaves = IntStream.range(0, 4)
                .mapToObj(leaf -> sketch.addSwitch("leaf" + leaf, 2 * WIDTH, WIDTH))
                .toList();
        for (int plane = 0; plane < WIDTH; plane++) {
            List<NodeBuilder> cores =
                    List.of(sketch.addSwitch("core" + plane + "a", 2, 0), sketch.addSwitch("core" + plane + "b", 2, 0));
            for (int pod = 0; pod < 2; pod++) {
                NodeBuilder middle = sketch.addSwitch("middle" + pod + plane, 4, 0);
                cores.forEach(core -> sketch.connect(middle, core));
                sketch.connect(leaves.get(2 * pod), middle);
                sketch.connect(leaves.get(2 * pod + 1), middle, pod == 1 && plane == 0 ? "1xEDR" : "4xEDR");
            }
        }
        return sketch.build();
    }
}
