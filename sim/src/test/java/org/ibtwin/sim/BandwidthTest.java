package org.ibtwin.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.sim.Rig.SETTINGS;
import static org.ibtwin.sim.Rig.flow;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.Routes;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.workload.Workloads;
import org.ibtwin.workload.internal.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BandwidthTest {
    private static final long MB = 1_000_000;
    private static final double PAYLOAD_SHARE = 4096.0 / (4096 + 26);
    private static final double EDR_GBPS = 100 * PAYLOAD_SHARE;

    @ParameterizedTest
    @CsvSource({"1xSDR, 2, 4096", "4xFDR, 54.5454, 2048", "4xEDR, 100, 256", "4xNDR, 400, 4096", "4xXDR, 800, 4096"})
    void aLoneFlowReachesPayloadRateAcrossFiveSwitches(String rate, double linkGbps, int mtu) {
        SimulationSettings settings =
                SimulationSettings.defaults().withMtuBytes(mtu).withCableLengths(CableLengths.of(30));

        SimulationResult result = Rig.run(Rig.shortest(Fabrics.fatTree3(4, rate)), settings, flow(0, 15, 100 * MB));

        assertThat(result.meanHostGbps()).isCloseTo(linkGbps * mtu / (mtu + 26), withinPercentage(0.5));
        assertThat(result.mostBlocked(1)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 7, 35})
    void sendersOnOneSwitchShareAReceiverEqually(int senders) {
        Routes routes = Rig.shortest(Fabrics.oneSwitch(senders + 1, "4xEDR"));

        SimulationResult result = Rig.run(routes, SETTINGS, Workloads.incast(senders + 1, 8 * MB));

        assertThat(result.senders())
                .hasSize(senders)
                .allSatisfy(sender -> assertThat(sender.gbps()).isCloseTo(EDR_GBPS / senders, withinPercentage(0.5)));
    }

    @Test
    void twoSendersThatMergeASwitchEarlierGetAQuarterEach() {
        // Sizes in proportion to the shares end together only if the shares are these.
        SimulationResult result =
                Rig.run(twoSwitches(2, 2, "4xEDR"), flow(0, 3, 10 * MB), flow(1, 3, 10 * MB), flow(2, 3, 20 * MB));

        assertGbps(result, EDR_GBPS / 4, EDR_GBPS / 4, EDR_GBPS / 2);
    }

    @Test
    void aSlowLinkLimitsWhatCrossesItAndNothingBesideIt() {
        SimulationResult result =
                Rig.run(twoSwitches(3, 3, "4xQDR"), flow(0, 3, 10 * MB), flow(1, 2, 10 * MB), flow(4, 5, 10 * MB));

        assertGbps(result, 32 * PAYLOAD_SHARE, EDR_GBPS, EDR_GBPS);
    }

    @Test
    void aSlowLinkHoldsBackWhatSharesABufferWithItsTraffic() {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder near = sketch.addSwitch("near", 3, 2);
        NodeBuilder far = sketch.addSwitch("far", 3, 1);
        sketch.connect(far, sketch.addHost(), "1xEDR");
        sketch.connect(near, far);

        SimulationResult result = Rig.run(sketch.build(), flow(0, 3, 40 * MB), flow(1, 2, 40 * MB));

        assertGbps(result, EDR_GBPS / 4, EDR_GBPS / 4);
    }

    @Test
    void aCongestedPortSlowsAVictimUpstream() {
        Fabric fabric = twoSwitches(2, 5, "4xEDR");
        Port trunk = fabric.switches().getFirst().port(3);

        SimulationResult result = Rig.run(fabric, incastAndVictim());

        // The victim takes turns on the trunk with a flow that gets a quarter of the hot port.
        assertThat(result.senders().get(1).gbps()).isCloseTo(EDR_GBPS / 4, withinPercentage(1));
        PortTraffic traffic = Rig.traffic(result, trunk);
        assertThat((double) traffic.blockedPs()).isCloseTo(result.completionPs() / 2.0, withinPercentage(2));
        assertThat(traffic.counter(PortCounter.XMIT_WAIT_TICKS)).isEqualTo(traffic.blockedPs() / 320);
        assertThat(result.busiest(1).getFirst().port().peer())
                .isEqualTo(fabric.hostPorts().get(6));
    }

    @Test
    void aVictimOnItsOwnLaneGetsTheRestOfTheTrunk() {
        Fabric fabric = twoSwitches(2, 5, "4xEDR");
        Port victim = fabric.hostPorts().get(1);
        Routes routes = new Routes(Rig.shortest(fabric).tables(), 2, (source, _) -> source.equals(victim) ? 1 : 0);

        SimulationResult result = Rig.run(routes, SETTINGS, incastAndVictim());

        assertThat(result.senders().get(1).gbps()).isCloseTo(EDR_GBPS * 3 / 4, withinPercentage(1));
    }

    @Test
    void aLongCableCarriesOneBufferEachRoundTrip() {
        int packetsPerBuffer = 32 * 1024 / (65 * 64);
        SimulationSettings settings = SETTINGS.withBufferBytes(32 * 1024).withCableLengths(CableLengths.of(2000));

        SimulationResult result = Rig.run(Rig.shortest(Fabrics.oneSwitch(2, "4xEDR")), settings, flow(0, 1, 40 * MB));

        double roundTripNs = 2 * (10_000 + 30) + 110 + 70 + 4122 * 0.08;
        assertThat(result.meanHostGbps()).isCloseTo(packetsPerBuffer * 4096 * 8 / roundTripNs, withinPercentage(0.5));
    }

    @Test
    void uniformTrafficBelowSaturationDeliversItsLoad() {
        Routes routes = Rig.shortest(Fabrics.oneSwitch(16, "4xEDR"));

        SimulationResult result = Rig.run(routes, SETTINGS, Workloads.uniform(16, 4096, 0.6, 2_000_000_000L, 1));

        assertThat(result.meanHostGbps()).isCloseTo(0.6 * 100 * 4096 / (4096 + 42), withinPercentage(1.5));
    }

    @ParameterizedTest
    @CsvSource({"1, 25", "4, 7", "16, 2", "1000, 1"})
    void countersHoldEveryWordOfDataAndAcks(int ackEvery, int acks) {
        Fabric fabric = Fabrics.oneSwitch(2, "4xEDR");

        SimulationResult result = Rig.run(Rig.shortest(fabric), SETTINGS.withAckEvery(ackEvery), flow(0, 1, 100_000));

        PortTraffic sender = Rig.traffic(result, fabric.hostPorts().getFirst());
        assertThat(result.dataPackets()).isEqualTo(25);
        assertThat(sender.counter(PortCounter.XMIT_PACKETS)).isEqualTo(25);
        assertThat(sender.counter(PortCounter.XMIT_DATA_WORDS)).isEqualTo((100_000 + 16 + 25 * (8 + 12 + 4)) / 4);
        assertThat(sender.counter(PortCounter.RCV_PACKETS)).isEqualTo(acks);
        assertThat(sender.counter(PortCounter.RCV_DATA_WORDS)).isEqualTo(acks * 7L);
    }

    private static Flow[] incastAndVictim() {
        long bytes = 60 * MB;
        return new Flow[] {flow(0, 6, bytes), flow(1, 2, bytes), flow(3, 6, bytes), flow(4, 6, bytes), flow(5, 6, bytes)
        };
    }

    private static Fabric twoSwitches(int nearHosts, int farHosts, String trunkRate) {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder near = sketch.addSwitch("near", 8, nearHosts);
        sketch.connect(near, sketch.addSwitch("far", 8, farHosts), trunkRate);
        return sketch.build();
    }

    private static void assertGbps(SimulationResult result, double... gbps) {
        assertThat(result.senders()).hasSize(gbps.length);
        for (int i = 0; i < gbps.length; i++) {
            assertThat(result.senders().get(i).gbps()).isCloseTo(gbps[i], withinPercentage(0.5));
        }
    }
}
