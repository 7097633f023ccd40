package org.ibtwin.twin.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.congestion.Bench.ADAPTIVE;
import static org.ibtwin.twin.congestion.SlowTrees.FLOWS;
import static org.ibtwin.twin.congestion.SlowTrees.PAYLOAD_GBPS;
import static org.ibtwin.twin.congestion.SlowTrees.assertFollowsPackets;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.twin.Job;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.internal.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How adaptive flows make way for others in the flow engine. */
class MakingWayTest {
    private static final long BYTES = 20_000_000;

    /** Only the first spine leads to the third leaf. Both flows fit, if the one with a choice takes the other spine. */
    @Test
    void aFlowWithAChoiceYieldsToOneWithout() {
        Sketch sketch = new Sketch("4xEDR");
        List<NodeBuilder> leaves = IntStream.range(0, 3)
                .mapToObj(leaf -> sketch.addSwitch("leaf" + leaf, 4, 2))
                .toList();
        NodeBuilder first = sketch.addSwitch("spine0", 3, 0);
        NodeBuilder second = sketch.addSwitch("spine1", 3, 0);
        leaves.forEach(leaf -> sketch.connect(leaf, first));
        leaves.subList(0, 2).forEach(leaf -> sketch.connect(leaf, second));

        assertAllHaveTheFullRate(Bench.route(sketch.build()), Flow.at(0, 0, 2, BYTES), Flow.at(0, 1, 4, BYTES));
    }

    /** Each goes from the end of one row to the start of the next. All fit, if all turn the same way as the first must. */
    @Test
    void flowsMakeWayForEachOtherAlongARowOfSwitches() {
        assertAllHaveTheFullRate(
                Bench.route(Fabrics.torus(4, "4xEDR", 4, 4)),
                IntStream.of(15, 31, 47, 63)
                        .mapToObj(host -> Flow.at(0, host, (host + 1) % 64, BYTES))
                        .toArray(Flow[]::new));
    }

    /** Two cables join neighbours in a dimension of size two, and some hosts may be reached by only one of them. */
    @Test
    void aFlowLeavesOneOfTwoParallelCablesToAnother() {
        assertAllHaveTheFullRate(
                Bench.route(Fabrics.torus(1, "4xEDR", 2, 2, 2, 3)),
                IntStream.range(0, 24)
                        .mapToObj(host -> Flow.at(0, host, (host + 12) % 24, BYTES))
                        .toArray(Flow[]::new));
    }

    /** A packed ring closes by a long way, which has to avoid the others at later switches too. */
    @ParameterizedTest
    @CsvSource({"ring, ordered, 4 3 2", "ring, packed, 4 3 2", "ring, ordered, 5 5", "tree, random, 3 3 3"})
    void anAllReduceOnATorusWithRoomFollowsThePacketEngine(String algorithm, String placement, String sizes) {
        Routes routes = Bench.route(Fabrics.torus(
                1,
                "4xEDR",
                Stream.of(sizes.split(" ")).mapToInt(Integer::parseInt).toArray()));
        Job job = Job.of("allreduce")
                .with("algorithm", algorithm)
                .with("placement", placement)
                .withSizeBytes(BYTES);
        List<Port> hosts = job.hostPorts(routes.fabric(), Set.of());

        assertThat(job.run(routes, hosts, FLOWS, _ -> {}).completionPs())
                .isCloseTo(job.run(routes, hosts, ADAPTIVE, _ -> {}).completionPs(), withinPercentage(5));
    }

    private static void assertAllHaveTheFullRate(Routes routes, Flow... flows) {
        Workload traffic = Bench.flows(routes.fabric(), flows);

        assertThat((double) Bench.run(routes, traffic, FLOWS).completionPs())
                .isCloseTo(BYTES * 8e3 / PAYLOAD_GBPS, withinPercentage(3));
        assertFollowsPackets(routes, traffic);
    }
}
