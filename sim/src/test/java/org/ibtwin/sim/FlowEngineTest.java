package org.ibtwin.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.sim.Rig.flow;

import java.util.List;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.Workloads;
import org.ibtwin.workload.internal.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlowEngineTest {
    private static final SimulationSettings FLOWS = Rig.SETTINGS.withEngine(SimulationEngine.FLOW);
    private static final double PAYLOAD_GBPS = 100 * 4096 / 4122.0;
    private static final long GB = 1_000_000_000;

    private final Routes oneSwitch = Rig.shortest(Fabrics.oneSwitch(6, "4xEDR"));

    static LongStream seeds() {
        return LongStream.range(0, 20);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 4096, 4097, 1_000_000})
    void aMessageOnAnIdleFabricTakesAsLongAsItsPackets(long bytes) {
        Routes tree = Rig.shortest(Fabrics.fatTree3(4, "4xHDR"));
        SimulationResult packets = Rig.run(tree, Rig.SETTINGS, flow(0, 15, bytes));
        SimulationResult flows = Rig.run(tree, FLOWS, flow(0, 15, bytes));

        assertThat(flows.completionPs()).isCloseTo(packets.completionPs(), within(10L));
        assertThat(flows.dataPackets()).isEqualTo(packets.dataPackets());
        assertThat(flows.ports())
                .usingRecursiveFieldByFieldElementComparatorOnFields("sentBytes", "sentPackets", "receivedBytes")
                .isEqualTo(packets.ports());
    }

    @Test
    void whatAnIncastLeavesOfALinkGoesToItsOtherFlow() {
        Flow[] flows = {flow(1, 0, GB), flow(2, 0, GB), flow(3, 0, GB), flow(4, 0, GB), flow(4, 5, 3 * GB)};

        List<Sender> senders = Rig.run(oneSwitch, FLOWS, flows).senders();

        assertThat(senders.getFirst().gbps()).isCloseTo(PAYLOAD_GBPS / 4, withinPercentage(0.01));
        assertThat(senders.getLast().gbps()).isCloseTo(PAYLOAD_GBPS, withinPercentage(0.01));
    }

    @Test
    void aFlowSpeedsUpWhenItsRivalEnds() {
        List<Sender> senders =
                Rig.run(oneSwitch, FLOWS, flow(1, 0, GB), flow(2, 0, 3 * GB)).senders();

        assertThat(senders.getFirst().gbps()).isCloseTo(PAYLOAD_GBPS / 2, withinPercentage(0.01));
        assertThat(senders.getLast().gbps()).isCloseTo(PAYLOAD_GBPS * 3 / 4, withinPercentage(0.01));
    }

    @Test
    void aDayOfTrafficKeepsItsBooksToTheByte() {
        long bytes = 600_000 * GB + 1;

        SimulationResult result = Rig.run(oneSwitch, FLOWS, Workloads.ringAllReduce(6, bytes));

        assertThat(result.deliveredBytes()).isEqualTo(10 * bytes);
        assertThat((double) result.completionPs())
                .isCloseTo(bytes * 8e3 * 10 / 6 / PAYLOAD_GBPS, withinPercentage(1e-6));
    }

    @Test
    void messagesToOneRankArriveInOrderThoughTheLaterAreSmaller() {
        SimulationResult result = Rig.run(oneSwitch, FLOWS, flow(0, 1, GB), flow(0, 1, 1));

        assertThat(result.messageLatency().minPs()).isGreaterThan((long) (GB * 8e3 / PAYLOAD_GBPS));
    }

    @ParameterizedTest
    @EnumSource(SimulationEngine.class)
    void aMessageOnAnotherConnectionDoesNotWaitBehindALargeOne(SimulationEngine engine) {
        Workload largeThenSmall = new Workload() {
            @Override
            public int ranks() {
                return 6;
            }

            @Override
            public RankProgram start(Rank rank) {
                if (rank.index() == 0) {
                    rank.send(1, 10_000_000, 0);
                    rank.sendOn(1, 1, 1_000_000, 1);
                }
                return RankProgram.DONE;
            }
        };

        SimulationResult result = Rig.run(oneSwitch, Rig.SETTINGS.withEngine(engine), largeThenSmall);

        assertThat((double) result.messageLatency().minPs())
                .isCloseTo(1_000_000 * 8e3 / (PAYLOAD_GBPS / 2), withinPercentage(1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyFabricDeliversWhatThePacketEngineDoesOverTheSameLinks(long seed) {
        Routes routes = Rig.alongOneTree(Fabrics.random(seed));
        Workload traffic = Workloads.allToAll(routes.fabric().hostPorts().size(), 1 + 9_973 * seed);
        SimulationSettings settings = SimulationSettings.defaults().withAckEvery(1 + (int) seed % 3);

        assertThat(Rig.run(routes, settings.withEngine(SimulationEngine.FLOW), traffic))
                .usingRecursiveComparison()
                .withEqualsForType(Object::equals, Port.class)
                .comparingOnlyFields("deliveredBytes", "dataPackets", "messages", "failedMessages", "ports.sentBytes")
                .isEqualTo(Rig.run(routes, settings, traffic));
    }

    @Test
    void countersMissNothingOfThousandsOfPaths() {
        Routes tree = Rig.shortest(Fabrics.fatTree3(8, "4xEDR"));

        SimulationResult result = Rig.run(tree, FLOWS, Workloads.allToAll(128, 128 * 4096));

        // A host sends a packet to each other one, and an ACK for each that it gets.
        assertThat(tree.fabric().hostPorts())
                .allSatisfy(host ->
                        assertThat(Rig.traffic(result, host).sentPackets()).isEqualTo(2 * 127));
    }

    @Test
    void aLongCableIsLimitedByTheBufferBehindIt() {
        assertAsFastAsPackets(Rig.SETTINGS.withCableLengths(CableLengths.of(5_000)), 20_000_000, 1);
    }

    @Test
    void aNarrowSlotLimitsAHost() {
        HostProfile slot = HostProfile.empty().withPcie(Pcie.parse("3.0x4"));
        assertAsFastAsPackets(Rig.SETTINGS.withHostProfile(slot), 5_000_000, 0.5);
    }

    @Test
    void aSlowLinkOnTheWaySetsTheRate() {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder left = sketch.addSwitch("left", 2, 1);
        sketch.connect(left, sketch.addSwitch("right", 2, 1), "1xEDR");
        Fabric fabric = sketch.build();

        assertThat(Rig.run(Rig.shortest(fabric), FLOWS, flow(0, 1, GB)).meanHostGbps())
                .isCloseTo(PAYLOAD_GBPS / 4, withinPercentage(0.01));
    }

    @Test
    void whatItDoesNotModelIsRefused() {
        assertThatThrownBy(() ->
                        Rig.run(oneSwitch, FLOWS.withCongestionControl(CongestionControl.defaults()), flow(0, 1, 1)))
                .isInstanceOf(InputException.class)
                .hasMessage("the flow engine does not model congestion control; use the packet engine");
    }

    private void assertAsFastAsPackets(SimulationSettings settings, long bytes, double percent) {
        SimulationResult packets = Rig.run(oneSwitch, settings, flow(0, 1, bytes));
        SimulationResult flows = Rig.run(oneSwitch, settings.withEngine(SimulationEngine.FLOW), flow(0, 1, bytes));

        assertThat(packets.meanHostGbps()).isLessThan(PAYLOAD_GBPS / 2);
        assertThat(flows.completionPs()).isCloseTo(packets.completionPs(), withinPercentage(percent));
    }
}
