package org.ibtwin.twin.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.congestion.Bench.ADAPTIVE;
import static org.ibtwin.twin.congestion.Bench.US;
import static org.ibtwin.twin.congestion.SlowTrees.FLOWS;
import static org.ibtwin.twin.congestion.SlowTrees.PAYLOAD_GBPS;
import static org.ibtwin.twin.congestion.SlowTrees.WIDTH;
import static org.ibtwin.twin.congestion.SlowTrees.assertFollowsPackets;
import static org.ibtwin.twin.congestion.SlowTrees.fiveLeaves;
import static org.ibtwin.twin.congestion.SlowTrees.threeLevels;
import static org.ibtwin.twin.congestion.SlowTrees.twoLeaves;

import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationResult;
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
    private static final Routes SLOW_FAR_AHEAD = Bench.route(threeLevels("1xEDR", "4xEDR"));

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
        assertFollowsPackets(SLOW_FAR_AHEAD, toTheLastLeaf(bytes));
    }

    /** The slow port takes five packets more than the idle ones, and a sixth when the first has left. */
    @Test
    void aVerySlowUplinkHoldsAMessageForAFewPackets() {
        Routes routes = twoLeaves("1xSDR");
        double packetPs = 4122 * 8e3 / 2;

        assertThat(Stream.of(ADAPTIVE, FLOWS))
                .allSatisfy(settings -> assertThat(Bench.run(routes, across(routes, 1, 250_000), settings)
                                        .completionPs()
                                / packetPs)
                        .isBetween(6.0, 6.5));
    }

    /** Four senders fill the leaf's buffers, and a quarter of that is queued for the slow link. */
    @ParameterizedTest
    @CsvSource({"1xSDR, 4, 8000000", "1xEDR, 4, 1000000", "1xEDR, 1, 100000"})
    void behindASlowUplinkItFollowsThePacketEngine(String rate, int senders, long bytes) {
        Routes routes = twoLeaves(rate);

        assertFollowsPackets(routes, across(routes, senders, bytes));
    }

    /** The leaves cannot see the link, and the switch above them has a second way round it. */
    @ParameterizedTest
    @ValueSource(longs = {300_000, 2_000_000})
    void aSlowLinkToACoreSwitchHasItsQueueToo(long bytes) {
        Routes routes = Bench.route(threeLevels("4xEDR", "1xSDR"));

        assertFollowsPackets(routes, Bench.flows(routes.fabric(), Flow.at(0, 0, 3 * WIDTH, bytes)));
    }

    /** Each leaf that sends fills its own buffers at the spine, which spreads all that evenly over its cables. */
    @Test
    void aSlowCableAmongParallelOnesGetsItsPartOfWhatBacksUpBeforeThem() {
        Routes routes = fiveLeaves(2, "1xSDR");
        IntFunction<Workload> fromEvery = step -> Bench.flows(
                routes.fabric(),
                IntStream.range(0, 3)
                        .mapToObj(host -> Flow.at(0, WIDTH + step * host, host, 1_000_000))
                        .toArray(Flow[]::new));

        assertThat(Stream.of(ADAPTIVE, FLOWS))
                .allSatisfy(settings -> assertThat((double) Bench.run(routes, fromEvery.apply(WIDTH), settings)
                                .completionPs())
                        .isGreaterThan(1.3
                                * Bench.run(routes, fromEvery.apply(1), settings)
                                        .completionPs()));
    }

    /**
     * Four senders on one to four leaves overload three cables, so the leaves see both spines full. Of three leaves, two want
     * exactly their turn, and their buffers fill only in part.
     */
    @ParameterizedTest
    @CsvSource({"5, 6, 7, 10", "5, 8, 9, 10", "5, 8, 12, 25", "8, 12, 16, 10"})
    void whenAllWaysAreFullASlowCableGetsItsPartOfTheBuffersOfItsSwitch(
            int second, int third, int fourth, int percentOff) {
        Routes routes = fiveLeaves(2, "1xSDR");
        int[] senders = {WIDTH, second, third, fourth};
        Workload traffic = Bench.flows(
                routes.fabric(),
                IntStream.range(0, WIDTH)
                        .mapToObj(host -> Flow.at(0, senders[host], host, 4_000_000))
                        .toArray(Flow[]::new));

        assertThat(Bench.run(routes, traffic, FLOWS).completionPs())
                .isCloseTo(Bench.run(routes, traffic, ADAPTIVE).completionPs(), withinPercentage(percentOff));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void anAllToAllOverASlowCableFollowsThePacketEngine(int parallelCables) {
        assertFollowsPackets(fiveLeaves(parallelCables, "1xEDR"), Workloads.allToAll(5 * WIDTH, 5 << 20));
    }

    /** Sixteen hosts overload four uplinks with their short messages for a moment, again and again. */
    @Test
    void noMoreBacksUpBeforeASlowLinkThanItsSendersHaveToSend() {
        Routes routes = twoLeaves("1xSDR", 16);
        Random random = new Random(1);
        Workload traffic = Bench.flows(
                routes.fabric(),
                IntStream.range(0, 4_000)
                        .mapToObj(_ -> random.nextInt(16))
                        .map(host -> Flow.at(random.nextLong(4_000_000_000L), host, 16 + host, 32_000))
                        .toArray(Flow[]::new));

        assertThat(Bench.run(routes, traffic, FLOWS).messageLatency().p99Ps())
                .isCloseTo(Bench.run(routes, traffic, ADAPTIVE).messageLatency().p99Ps(), withinPercentage(40));
    }

    /** The second flow is for the neighbour of the slow link's leaf, and needs none of that link. */
    @Test
    void aQueueThatBacksUpHoldsUpTrafficForOtherLeaves() {
        Flow victim = Flow.at(150 * US, WIDTH, 2 * WIDTH, 100_000);
        Stream<Flow> load = IntStream.range(0, WIDTH).mapToObj(host -> Flow.at(0, host, 3 * WIDTH + host, 8_000_000));
        Workload traffic = Bench.flows(
                SLOW_FAR_AHEAD.fabric(), Stream.concat(load, Stream.of(victim)).toArray(Flow[]::new));
        long alonePs = Bench.run(SLOW_FAR_AHEAD, Bench.flows(SLOW_FAR_AHEAD.fabric(), victim), FLOWS)
                .messageLatency()
                .minPs();

        assertThat(Stream.of(ADAPTIVE, FLOWS))
                .allSatisfy(settings -> assertThat(Bench.run(SLOW_FAR_AHEAD, traffic, settings)
                                .messageLatency()
                                .minPs())
                        .isGreaterThan(5 * alonePs));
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

    @ParameterizedTest
    @MethodSource("seeds")
    void aLinkThatIsMendedWithAQueueBeforeItIsNeverBusierThanAllTheTime(int seed) {
        Fabric fabric = Fabrics.fatTree2(8, "4xEDR");
        Link link = fabric.switches().getFirst().linkedPorts().stream()
                .filter(port -> port.peer().node().isSwitch())
                .findFirst()
                .orElseThrow()
                .link();
        Subnet subnet = Subnet.configured(Bench.route(fabric));
        try (FlowNetwork network = new FlowNetwork(subnet, FLOWS)) {
            subnet.setRate(link, LinkRate.parse("1xSDR"));
            LiveJob job =
                    network.start(JobSetup.of(fabric.hostPorts(), Workloads.permutation(32, 4 << 20, seed)), _ -> {});
            network.advance((20 + 20L * seed) * US, Integer.MAX_VALUE);
            subnet.setRate(link, link.rate());
            network.runToEnd(Integer.MAX_VALUE);

            SimulationResult result = job.result();
            assertThat(result.ports()).isNotEmpty().allMatch(port -> port.busyPs() <= result.completionPs());
        }
    }

    @Test
    void manyShortMessagesLeaveTheirQueueNoSlowerThanItsLinkAllows() {
        assertFollowsPackets(SLOW_FAR_AHEAD, Workloads.allToAll(4 * WIDTH, 128 << 10));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void queuesComeToRestSoThatWorkDoesNotGrowWithTheSize(int seed) {
        Fabric fabric = Fabrics.damaged(Fabrics.fatTree3(6, "4xEDR"), 4, seed);
        int ranks = fabric.hostPorts().size();

        try (FlowNetwork network = new FlowNetwork(Subnet.configured(Bench.route(fabric)), FLOWS)) {
            network.start(JobSetup.of(fabric.hostPorts(), Workloads.permutation(ranks, 1L << 30, seed)), _ -> {});

            assertThat(network.runToEnd(50 * ranks)).isTrue();
        }
    }

    private static Workload across(Routes routes, int senders, long bytes) {
        return Bench.flows(
                routes.fabric(),
                IntStream.range(0, senders)
                        .mapToObj(host -> Flow.at(0, host, WIDTH + host, bytes))
                        .toArray(Flow[]::new));
    }

    private static Workload toTheLastLeaf(long bytes) {
        return Bench.flows(
                SLOW_FAR_AHEAD.fabric(),
                IntStream.range(0, WIDTH)
                        .mapToObj(host -> Flow.at(0, host, 3 * WIDTH + host, bytes))
                        .toArray(Flow[]::new));
    }
}
