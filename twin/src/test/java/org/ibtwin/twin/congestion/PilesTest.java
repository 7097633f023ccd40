package org.ibtwin.twin.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.congestion.Bench.ADAPTIVE;
import static org.ibtwin.twin.congestion.Bench.US;
import static org.ibtwin.twin.congestion.SlowTrees.FLOWS;
import static org.ibtwin.twin.congestion.SlowTrees.WIDTH;
import static org.ibtwin.twin.congestion.SlowTrees.assertFollowsPackets;
import static org.ibtwin.twin.congestion.SlowTrees.fiveLeaves;
import static org.ibtwin.twin.congestion.SlowTrees.twoLeaves;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.Simulation;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.flow.FlowNetwork;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.Workloads;
import org.ibtwin.workload.internal.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What piles up before a receiver under adaptive routing, and how that fills a slow link further back. */
class PilesTest {
    /** The spine has room for both senders, but what waits for one receiver makes its fast cables look heavy. */
    @Test
    void aSlowCableAmongParallelOnesFillsWhenTheLinkBehindThemIsFull() {
        Routes routes = fiveLeaves(4, "1xSDR");
        Flow first = Flow.at(0, WIDTH, 0, 200_000);
        Workload apart = Bench.flows(routes.fabric(), first, Flow.at(0, 2 * WIDTH, 1, 200_000));
        Workload together = Bench.flows(routes.fabric(), first, Flow.at(0, 2 * WIDTH, 0, 200_000));

        assertThat(Stream.of(ADAPTIVE, FLOWS))
                .allSatisfy(settings -> assertThat(
                                Bench.run(routes, together, settings).completionPs())
                        .isGreaterThan(2 * Bench.run(routes, apart, settings).completionPs()));
    }

    /** The receiver's leaf holds 384 KiB. More backs up to the senders' leaf, to which its slow uplink then looks light. */
    @ParameterizedTest
    @CsvSource({"2, 200000", "2, 1000000", "2, 4000000", "3, 4000000", "2, 100000000"})
    void whatPilesUpBeforeAReceiverFillsASlowUplinkTwoHopsBack(int senders, long bytes) {
        Routes routes = twoLeaves("1xSDR");
        Workload incast = Bench.flows(
                routes.fabric(),
                IntStream.range(0, senders)
                        .mapToObj(host -> Flow.at(0, host, WIDTH, bytes))
                        .toArray(Flow[]::new));

        assertThat(Bench.run(routes, incast, FLOWS).completionPs())
                .isCloseTo(Bench.run(routes, incast, ADAPTIVE).completionPs(), withinPercentage(25));
    }

    /** All has left the senders' leaf after 10 us, although their flows go on for 32 us. */
    @Test
    void aLinkThatSlowsDownDoesNotHoldWhatHasPiledUpBeyondIt() {
        Routes routes = twoLeaves("4xEDR");
        Fabric fabric = routes.fabric();
        Link uplink = fabric.switches().getFirst().port(WIDTH + 1).link();
        Workload incast = Bench.flows(
                fabric,
                IntStream.range(0, WIDTH)
                        .mapToObj(host -> Flow.at(0, host, WIDTH, 100_000))
                        .toArray(Flow[]::new));
        Subnet subnet = Subnet.configured(routes);
        try (FlowNetwork network = new FlowNetwork(subnet, FLOWS)) {
            LiveJob job = network.start(JobSetup.of(fabric.hostPorts(), incast), _ -> {});
            network.advance(15 * US, Integer.MAX_VALUE);
            subnet.setRate(uplink, LinkRate.parse("1xSDR"));
            network.runToEnd(Integer.MAX_VALUE);

            assertThat(uplink.joinsSwitches()).isTrue();
            assertThat(job.result().completionPs())
                    .isCloseTo(Bench.run(routes, incast, ADAPTIVE).completionPs(), withinPercentage(5));
        }
    }

    /** The senders on the receiver's own leaf take nothing of the buffers in which the others' bytes wait. */
    @Test
    void nothingBacksUpToASlowLinkWhileTheBuffersBeyondItHaveRoom() {
        Routes routes = twoLeaves("1xSDR", 16);
        Workload incast = Bench.flows(
                routes.fabric(),
                IntStream.concat(IntStream.of(0), IntStream.range(17, 32))
                        .mapToObj(host -> Flow.at(0, host, 16, 350_000))
                        .toArray(Flow[]::new));

        assertFollowsPackets(routes, incast);
    }

    /**
     * Blocks that overlap leave piles. The spine with the slow cable gets half of what passes through one, but only three turns
     * of seven. Single runs are partly chance.
     */
    @Test
    void pilesDriftToTheFastCablesBesideASlowOne() {
        Routes routes = fiveLeaves("4xNDR", 2, 4, "1xSDR");
        Workload traffic = Workloads.allToAll(5 * WIDTH, 20 << 20);
        long flowsPs = 0;
        long packetsPs = 0;

        for (int seed = 0; seed < 8; seed++) {
            List<Port> hosts = new ArrayList<>(routes.fabric().hostPorts());
            Collections.shuffle(hosts, new Random(seed));
            flowsPs += Simulation.run(routes, hosts, traffic, FLOWS).completionPs();
            packetsPs += Simulation.run(routes, hosts, traffic, ADAPTIVE).completionPs();
        }

        assertThat(flowsPs).isCloseTo(packetsPs, withinPercentage(5));
    }

    /** The switch before sees what its own sender has waiting for the slow cable, and sends less that way. */
    @Test
    void aPileDoesNotDriftWhileOneLeafAloneFillsTheSlowCable() {
        Routes routes = fiveLeaves("4xEDR", 2, 4, "1xSDR");

        assertFollowsPackets(
                routes,
                Bench.flows(routes.fabric(), Flow.at(0, WIDTH, 0, 3_000_000), Flow.at(0, 2 * WIDTH, 0, 200_000)));
    }

    /** The receivers' leaf holds 384 KiB. That is room for one pile of 300 kB, and not for more. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void pilesBeforeSeveralReceiversShareTheBuffersOfTheirSwitch(int receivers) {
        Routes routes = twoLeaves("1xSDR", 8);
        Workload traffic = Bench.flows(
                routes.fabric(),
                IntStream.range(0, 2 * receivers)
                        .mapToObj(host -> Flow.at(0, host, 8 + host / 2, 300_000))
                        .toArray(Flow[]::new));

        assertFollowsPackets(routes, traffic);
    }
}
