package org.ibtwin.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.engine.PathEvent;
import org.ibtwin.sim.internal.engine.TrafficEngine;
import org.ibtwin.sim.internal.flow.FlowNetwork;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.wire.internal.PKeyTable;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.workload.Workloads;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Both engines run on one subnet and meet the same faults, and the packet engine says what must come of them. */
class FlowFaultsTest {
    private static final long US = 1_000_000;
    private static final long TIMEOUT_PS = 500 * US;
    private static final SimulationSettings SETTINGS =
            Rig.SETTINGS.withAckTimeoutPs(TIMEOUT_PS).withRetryCount(3);

    private final Fabric oneSwitch = Fabrics.oneSwitch(4, "4xEDR");
    private final Node theSwitch = oneSwitch.switches().getFirst();
    private final List<Port> hosts = oneSwitch.hostPorts();
    private final Live live = new Live(Rig.shortest(oneSwitch), SETTINGS);
    private final TrafficEngine flows = new FlowNetwork(live.subnet, SETTINGS.withEngine(SimulationEngine.FLOW));

    private LiveJob byPackets;
    private LiveJob byFlows;

    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @AfterEach
    void close() {
        live.network.close();
    }

    @Test
    void aCutFailsItsFlowAfterAllRetries() {
        send(1_000_000);
        runUntil(40 * US);
        live.subnet.cut(hosts.get(1).link());

        assertThat(assertAlike().failedMessages()).isEqualTo(1);
        assertThat(byFlows.longestStall().orElseThrow().lengthPs()).isEqualTo(4 * TIMEOUT_PS);
    }

    @Test
    void aGapIsMendedAtOnceWhileTheSenderIsStillSending() {
        send(1_000_000);
        loseRouteTo(1, 40 * US, 50 * US);

        assertThat(assertAlike().completionPs()).isLessThan(100 * US);
    }

    @Test
    void aLostTailWaitsForTheTimeout() {
        send(1_000_000);
        loseRouteTo(1, 40 * US, 700 * US);

        assertThat(assertAlike().completionPs()).isGreaterThan(2 * TIMEOUT_PS);
    }

    @Test
    void lostAcksDoNotHoldTheDataUp() {
        send(1_000_000);
        loseRouteTo(0, 40 * US, 700 * US);

        assertThat(assertAlike().completionPs()).isLessThan(90 * US);
    }

    @Test
    void aForwardingLoopDeliversNothing() {
        live.setRoute(theSwitch, hosts.get(1), 1);
        send(100_000);

        assertThat(assertAlike().deliveredBytes()).isZero();
    }

    @Test
    void portsOfDifferentPartitionsDoNotTalk() {
        live.subnet.write(hosts.get(1), PKeyTable.ID, 0, Struct.zeros(64).set(PKeyTable.P_KEY, 0x8005));
        send(100_000);

        assertThat(assertAlike().failedMessages()).isEqualTo(1);
    }

    @Test
    void aLinkThatSlowsDownCarriesTheRestAtItsNewRate() {
        send(4_000_000);
        runUntil(160 * US);
        live.subnet.setRate(hosts.get(1).link(), LinkRate.parse("1xEDR"));

        assertThat(assertAlike().completionPs()).isGreaterThan(800 * US);
    }

    /** The periods run from less than a round trip to more than it takes a program to see its completion. */
    @Test
    void aPlaceInTheSendQueueIsFreeFromTheAckOn() {
        List<Integer> failures = new ArrayList<>();
        for (long periodPs = 505_000; periodPs < 1_500_000; periodPs += 100_000) {
            Ticker packets = new Ticker(2, periodPs, 0);
            Ticker fluid = new Ticker(2, periodPs, 0);
            live.network.start(JobSetup.of(hosts.subList(0, 2), packets).withSendQueueDepth(1));
            flows.start(JobSetup.of(hosts.subList(0, 2), fluid).withSendQueueDepth(1));
            live.network.runToEnd(Integer.MAX_VALUE);
            flows.runToEnd(Integer.MAX_VALUE);

            assertThat(fluid.failed).isEqualTo(packets.failed);
            failures.add(fluid.failed.size());
        }
        assertThat(failures).contains(0, 1);
    }

    @Test
    void aFullSendQueueRefusesWhatComesNext() {
        Ticker burst = new Ticker(10, 0, 100);
        flows.start(JobSetup.of(hosts.subList(0, 2), burst).withSendQueueDepth(7));
        flows.runToEnd(Integer.MAX_VALUE);

        assertThat(burst.failed).containsExactly(7, 8, 9);
    }

    @Test
    void countersAndDeliveriesMoveWithinAMessage() {
        send(4_000_000);
        runUntil(160 * US);

        assertThat(byFlows.deliveredBytes()).isCloseTo(byPackets.deliveredBytes(), withinPercentage(1));
        assertThat(Rig.traffic(byFlows.result(), hosts.getFirst()).sentBytes())
                .isCloseTo(2_000_000, withinPercentage(1));

        byFlows.stop();
        assertThat(flows.runToEnd(1)).isTrue();
        assertThat(byFlows.result().failedMessages()).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void cablesThatComeAndGoLoseNothingAndRepeatNothing(long seed) {
        Random random = new Random(seed);
        LiveJob job = flows.start(JobSetup.of(
                hosts,
                seed % 2 == 0
                        ? Workloads.ringAllReduce(4, 4_000_000)
                        : Workloads.uniform(4, 50_000, 0.9, 900 * US, seed)));
        for (int cuts = 0; cuts < 3; cuts++) {
            Link link = hosts.get(random.nextInt(4)).link();
            runUntil(flows.nowPs() + random.nextLong(150 * US));
            live.subnet.cut(link);
            runUntil(flows.nowPs() + random.nextLong(200 * US));
            live.plugIn(link);
        }
        flows.runToEnd(Integer.MAX_VALUE);

        SimulationResult result = job.result();
        assertThat(result.failedMessages()).isZero();
        assertThat(result.deliveredBytes()).isEqualTo(result.messages() * (seed % 2 == 0 ? 1_000_000 : 50_000));
    }

    private void send(long bytes) {
        byPackets = live.network.start(JobSetup.of(hosts.subList(0, 2), new Ticker(1, 0, bytes)));
        byFlows = flows.start(JobSetup.of(hosts.subList(0, 2), new Ticker(1, 0, bytes)));
    }

    private void loseRouteTo(int host, long fromPs, long untilPs) {
        runUntil(fromPs);
        live.setRoute(theSwitch, hosts.get(host), ForwardingTables.NO_ROUTE);
        runUntil(untilPs);
        live.setRoute(theSwitch, hosts.get(host), host + 1);
    }

    private void runUntil(long timePs) {
        live.runUntil(timePs);
        while (flows.nowPs() < timePs) {
            flows.advance(timePs, Integer.MAX_VALUE);
        }
    }

    private SimulationResult assertAlike() {
        SimulationResult packets = live.finish();
        assertThat(flows.runToEnd(Integer.MAX_VALUE)).isTrue();
        SimulationResult result = byFlows.result();
        assertThat(result.failedMessages()).isEqualTo(packets.failedMessages());
        assertThat(result.completionPs()).isCloseTo(packets.completionPs(), within(12 * US));
        assertThat(result.deliveredBytes()).isCloseTo(packets.deliveredBytes(), within(3 * 4096L));
        // Each attempt of the packet engine starts up to 16 packets earlier, at the last that was acknowledged.
        assertThat(result.retransmittedPackets()).isCloseTo(packets.retransmittedPackets(), within(4 * 16L));
        assertThat(result.discardedPackets()).isCloseTo(packets.discardedPackets(), within(4 * 16L));
        assertThat(kinds(byFlows)).isEqualTo(kinds(byPackets));
        return result;
    }

    private static List<PathEvent.Kind> kinds(LiveJob job) {
        return job.pathEvents().stream().map(PathEvent::kind).toList();
    }
}
