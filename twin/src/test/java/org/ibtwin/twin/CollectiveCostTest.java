package org.ibtwin.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.routing.AdaptiveGroups;
import org.ibtwin.sim.AdaptiveRouting;
import org.ibtwin.sim.HostLink;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds collectives to the textbook cost: so many message latencies, and so many times the buffer over one link. */
class CollectiveCostTest {
    private static final SimulationSettings SETTINGS = SimulationSettings.defaults();
    private static final RoutedFabric TREE = routed(Fabrics.fatTree2(8, "4xEDR"));
    private static final double PAYLOAD_GBPS = 100.0 * 4096 / 4122;

    /** The hosts are on two leaves of four, where no two streams of any algorithm share an uplink beyond its rate. */
    @ParameterizedTest
    @CsvSource({
        "allreduce,     ring,             7, 12, 1.7143",
        "allreduce,     tree,             8, 6,  2",
        "allreduce,     halving-doubling, 8, 6,  1.75",
        "allreduce,     halving-doubling, 6, 8,  3.5",
        "allreduce,     in-switch,        7, 1,  1",
        "allgather,     ring,             7, 6,  0.8571",
        "reducescatter, ring,             7, 6,  0.8571",
        "broadcast,     ring,             7, 6,  1",
        "alltoall,      ring,             8, 1,  0.875"
    })
    void onAnIdleFatTreeACollectiveCostsWhatItsFormulaSays(
            String name, String algorithm, String hosts, int latencies, double buffers) {
        long bytes = 24 << 20;
        Job job = Job.of(name).with("algorithm", algorithm).with("hosts", hosts).withSizeBytes(bytes);

        assertThat((double) job.run(TREE, SETTINGS).completionPs())
                .isCloseTo(latencies * latencyPs() + buffers * bytes * 8e3 / PAYLOAD_GBPS, withinPercentage(3));
    }

    /** The blocks are from about one round trip long to many. Ranks that drifted apart would take far longer. */
    @ParameterizedTest
    @CsvSource({"8, false", "16, false", "32, false", "8, true", "26, true", "128, true"})
    void anAllToAllOverManyFastHostsCostsWhatItsFormulaSays(long mebibytes, boolean isAdaptive) {
        RoutedFabric tree = routed(Fabrics.fatTree2(8, "4xNDR"));
        SimulationSettings settings =
                isAdaptive ? SETTINGS.withAdaptiveRouting(AdaptiveRouting.among(AdaptiveGroups::of)) : SETTINGS;
        long bytes = mebibytes << 20;

        assertThat((double) Job.of("alltoall")
                        .withSizeBytes(bytes)
                        .run(tree, settings)
                        .completionPs())
                .isCloseTo(latencyPs() + 31.0 / 32 * bytes * 8e3 / (4 * PAYLOAD_GBPS), withinPercentage(3));
    }

    /** Each block is copied out, sent and copied in, which must overlap. The first and the last copy cannot. */
    @Test
    void anAllToAllKeepsSlowCopyEnginesBusy() {
        long bytes = 32 << 20;
        SimulationSettings staged = SETTINGS.withHostProfile(HostProfile.empty().with(HostFigure.STAGING_RATE, 50));

        JobResult result = Job.of("alltoall").withSizeBytes(bytes).run(TREE, staged);

        assertThat((double) result.completionPs()).isCloseTo(bytes * 8e3 / 50, withinPercentage(3));
    }

    /** Each adapter of the smaller host takes a block from each of the four on the other. */
    @Test
    void aHostWithAnAdapterLessCostsAnAllToAllNoExtraRound() {
        long blockBytes = 4 << 20;
        Job job = Job.of("alltoall")
                .with("hosts", "gpu0 mlx5_[0-3],gpu1 mlx5_[0-2]")
                .withSizeBytes(7 * blockBytes);

        JobResult result = job.run(routed(rails(2, 4, 2)), SETTINGS.withHostLink(new HostLink(2400, 500_000)));

        assertThat((double) result.completionPs()).isCloseTo(4 * blockBytes * 8e3 / PAYLOAD_GBPS, withinPercentage(3));
    }

    /** One link gets five of the tree's streams where four fill it, or two streams in the steps of quarters and eighths. */
    @ParameterizedTest
    @CsvSource({"tree, 4, 6, 2, 1.25", "halving-doubling, 6, 6, 1.75, 1.4286"})
    void whereStaticRoutesCollideAdaptiveRoutingRestoresTheFormula(
            String algorithm, int radix, int latencies, double buffers, double slowdown) {
        long bytes = 24 << 20;
        RoutedFabric tree = routed(Fabrics.fatTree2(radix, "4xEDR"));
        Job job = Job.of("allreduce")
                .with("algorithm", algorithm)
                .with("hosts", "8")
                .withSizeBytes(bytes);
        double formulaPs = latencies * latencyPs() + buffers * bytes * 8e3 / PAYLOAD_GBPS;
        SimulationSettings adaptive = SETTINGS.withAdaptiveRouting(AdaptiveRouting.among(AdaptiveGroups::of));

        assertThat(job.run(tree, SETTINGS).completionPs() / formulaPs).isCloseTo(slowdown, withinPercentage(3));
        assertThat(job.run(tree, adaptive).completionPs() / formulaPs).isCloseTo(1, withinPercentage(3));
    }

    @Test
    void aBarrierTakesOneLatencyForEachDoublingOfItsRanks() {
        Job barrier = Job.of("barrier").with("hosts", "4").with("placement", "scattered");

        assertThat((double) barrier.run(TREE, SETTINGS).completionPs()).isCloseTo(2 * latencyPs(), withinPercentage(3));
    }

    /** The spine is as slow as one adapter. A slow link inside the host carries three of the four rings. */
    @ParameterizedTest
    @CsvSource({"ring, 2400, 1.9", "tree, 2400, 2", "in-switch, 2400, 1", "ring, 150, 3.7760"})
    void withALinkInsideEachHostAllRailsShareTheWork(String algorithm, double linkGbps, double buffers) {
        long bytes = 64 << 20;
        Job job = Job.of("allreduce").with("algorithm", algorithm).withSizeBytes(bytes);

        JobResult result = job.run(routed(rails(5, 4, 1)), SETTINGS.withHostLink(new HostLink(linkGbps, 500_000)));

        assertThat((double) result.completionPs())
                .isCloseTo(buffers * bytes * 8e3 / (4 * PAYLOAD_GBPS), withinPercentage(3));
    }

    /** All but a rail's share crosses the link twice, and that share goes to and fro among four hosts. */
    @ParameterizedTest
    @ValueSource(ints = {3, 4, 6, 7})
    void halvingDoublingUsesAllRailsWhateverTheirNumber(int rails) {
        long bytes = 42 << 20;
        Job job = Job.of("allreduce").with("algorithm", "halving-doubling").withSizeBytes(bytes);
        double inHostsPs = 2.0 * (rails - 1) / rails * bytes * 8e3 / 2400;
        double onRailsPs = 1.5 / rails * bytes * 8e3 / PAYLOAD_GBPS;

        JobResult result = job.run(routed(rails(4, rails, 1)), SETTINGS.withHostLink(new HostLink(2400, 500_000)));

        assertThat((double) result.completionPs()).isCloseTo(inHostsPs + onRailsPs, withinPercentage(3));
    }

    /** That of an empty message from one leaf to another. */
    private static double latencyPs() {
        return (double) Job.of("shift").withSizeBytes(0).run(TREE, SETTINGS).completionPs();
    }

    private static Fabric rails(int hosts, int rails, int uplinks) {
        LinkRate rate = LinkRate.parse("4xEDR");
        FabricBuilder fabric = Fabric.builder();
        NodeBuilder spine = fabric.addNode(NodeKind.SWITCH, 1, "spine", rails * uplinks);
        for (int rail = 0; rail < rails; rail++) {
            NodeBuilder leaf = fabric.addNode(NodeKind.SWITCH, 2 + rail, "rail" + rail, hosts + uplinks);
            for (int up = 1; up <= uplinks; up++) {
                fabric.connect(leaf, hosts + up, spine, rail * uplinks + up, rate);
            }
            for (int host = 0; host < hosts; host++) {
                long guid = 0x1000L * (host + 1) + 0x10L * rail;
                fabric.connect(
                        fabric.addNode(NodeKind.ADAPTER, guid, "gpu" + host + " mlx5_" + rail, 1),
                        1,
                        leaf,
                        host + 1,
                        rate);
            }
        }
        return fabric.build();
    }

    private static RoutedFabric routed(Fabric fabric) {
        return RoutedFabric.of(
                new FabricFile(fabric, FabricFormat.IBNETDISCOVER, List.of(), List.of()),
                RoutedFabricOptions.defaults());
    }
}
