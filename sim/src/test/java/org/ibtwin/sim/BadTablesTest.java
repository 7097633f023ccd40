package org.ibtwin.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.sim.Rig.SETTINGS;
import static org.ibtwin.sim.Rig.flow;

import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.Routes;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.Workloads;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadTablesTest {
    private final Fabric ring = Fabrics.torus(1, "4xEDR", 5);
    private final Workload threeOnward = Workloads.shift(5, 4_000_000, 3);

    @Test
    void aDeadlockEndsTheRunAndNamesItsCycle() {
        SimulationResult result = Rig.run(Routes.onOneLane(clockwise().build()), SETTINGS, threeOnward);

        List<Port> cycle = result.deadlock().orElseThrow().cycle();
        assertThat(cycle).hasSize(5);
        for (int i = 0; i < 5; i++) {
            assertThat(cycle.get(i).peer().node())
                    .isEqualTo(cycle.get((i + 1) % 5).node());
        }
        assertThat(result.failedMessages()).isEqualTo(5);
    }

    @Test
    void theSameRingDrainsWhenNoLaneClosesTheLoop() {
        Routes routes = new Routes(
                clockwise().build(), 5, (source, _) -> source.peer().node().switchIndex());

        SimulationResult result = Rig.run(routes, SETTINGS, threeOnward);

        assertThat(result.deadlock()).isEmpty();
        assertThat(result.deliveredBytes()).isEqualTo(20_000_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {ForwardingTables.NO_ROUTE, 0, 77})
    void packetsWithoutAWayOutAreRelayErrorsAndTheirMessageFails(int port) {
        Routes routes = Routes.onOneLane(clockwise().set(0, lid(2), port).build());

        SimulationResult result = Rig.run(routes, SETTINGS, flow(0, 2, 1 << 20), flow(3, 4, 100));

        Port input = ring.hostPorts().getFirst().peer();
        assertThat(Rig.traffic(result, input).counter(PortCounter.RCV_SWITCH_RELAY_ERRORS))
                .isEqualTo(8 * 256);
        assertThat(result.retransmittedPackets()).isEqualTo(7 * 256);
        assertThat(result.failedMessages()).isEqualTo(1);
        assertThat(result.deliveredBytes()).isEqualTo(100);
    }

    @Test
    void anAdapterDropsWhatIsMeantForAnother() {
        Routes routes = Routes.onOneLane(clockwise().set(1, lid(2), 1).build());

        SimulationResult result = Rig.run(routes, SETTINGS, flow(0, 2, 100));

        assertThat(Rig.traffic(result, ring.hostPorts().get(1)).rejectedPackets())
                .isEqualTo(8);
        assertThat(result.deliveredBytes()).isZero();
    }

    @Test
    void aPacketInAForwardingLoopDoesNotCircleForEver() {
        Routes routes = Routes.onOneLane(clockwise().set(2, lid(2), onward(2)).build());

        SimulationResult result = Rig.run(routes, SETTINGS, flow(0, 2, 100));

        assertThat(result.failedMessages()).isEqualTo(1);
        assertThat(result.deadlock()).isEmpty();
    }

    @Test
    void aMessageWhoseAckCannotReturnFails() {
        Routes routes = Routes.onOneLane(
                clockwise().set(2, lid(0), ForwardingTables.NO_ROUTE).build());

        SimulationResult result = Rig.run(routes, SETTINGS, flow(0, 2, 100));

        assertThat(result.deliveredBytes()).isEqualTo(100);
        assertThat(result.failedMessages()).isEqualTo(1);
    }

    private ForwardingTables.Builder clockwise() {
        ForwardingTables.Builder tables = ForwardingTables.builder(ring);
        for (int at = 0; at < 5; at++) {
            for (int host = 0; host < 5; host++) {
                tables.set(at, lid(host), at == host ? 1 : onward(at));
            }
        }
        return tables;
    }

    private int onward(int at) {
        Node next = ring.switches().get((at + 1) % 5);
        return ring.switches().get(at).linkedPorts().stream()
                .filter(port -> port.peer().node().equals(next))
                .findFirst()
                .orElseThrow()
                .number();
    }

    private int lid(int host) {
        return ring.hostPorts().get(host).lid();
    }
}
