package org.ibtwin.twin.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.ibtwin.sim.CompletionStatus.RETRIES_EXCEEDED;
import static org.ibtwin.sim.CompletionStatus.SUCCESS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.sim.internal.Attachment;
import org.ibtwin.wire.Service;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.PKeyTable;
import org.ibtwin.wire.internal.PortCounters;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.Trap;
import org.ibtwin.wire.internal.packet.MadPackets;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** P_Keys and Q_Keys: who drops a packet, which counter shows it, and which trap reaches the manager. */
class KeysTest {
    private static final QueuePairAttributes RED =
            Lab.USUAL.withPartition(0x10).withRetryCount(1).withAckTimeoutCode(10);
    private static final QueuePairAttributes BLUE =
            Lab.USUAL.withPartition(0x20).withRetryCount(1);

    /** Host 0 is in both partitions, 2 in both too, 3 and 4 are limited in red, and 5 is in blue alone. */
    private final Cluster cluster = Cluster.start(
            Lab.TREE,
            ClusterOptions.defaults()
                    .withPartitions(List.of(
                            partition(
                                    Partition.DEFAULT_PKEY,
                                    new Partition.Member(Partition.Selector.ALL, 0, Membership.FULL, false, 0)),
                            partition(0x10, full(0), full(2), limited(3), limited(4)),
                            partition(0x20, full(0), full(2), full(5)))));

    private final ByteArrayOutputStream atManager = new ByteArrayOutputStream();

    KeysTest() {
        cluster.capture(Lab.host(7), atManager);
    }

    @AfterEach
    void close() {
        cluster.close();
    }

    @Test
    void aFullMemberTalksToALimitedOne() throws IOException {
        End limited = End.on(cluster, 3, Service.RC, RED);

        assertThat(write(End.on(cluster, 0, Service.RC, RED), limited)).isEqualTo(SUCCESS);
        assertThat(limited.device().port().partitionKeys()).containsExactly(0xFFFF, 0x10);
        assertThat(traps()).isEmpty();
    }

    @Test
    void anAdapterDropsWhatALimitedMemberSendsToAnother() throws IOException {
        assertDroppedByAdapter(End.on(cluster, 3, Service.RC, RED), End.on(cluster, 4, Service.RC, RED), 0x10);
    }

    @Test
    void aQueuePairTakesOnlyItsOwnPartitionThoughItsPortIsInBoth() throws IOException {
        assertDroppedByAdapter(End.on(cluster, 0, Service.RC, RED), End.on(cluster, 2, Service.RC, BLUE), 0x8010);
    }

    @Test
    void aSwitchKeepsAPacketFromAPortOutsideItsPartition() throws IOException {
        End outsider = End.on(cluster, 5, Service.RC, BLUE);
        byte[] before = outsider.all();
        Port guard = Lab.TREE.hostPorts().get(5).peer();

        assertThat(write(End.on(cluster, 0, Service.RC, RED), outsider)).isEqualTo(RETRIES_EXCEEDED);
        assertThat(outsider.all()).isEqualTo(before);
        assertThat(outsider.device().port().pkeyViolations()).isZero();
        assertThat(cluster.traffic(guard.toString()).counter(PortCounter.XMIT_CONSTRAINT_ERRORS))
                .isEqualTo(2);
        Mad query = Mad.request(MadClass.PERFORMANCE, MadMethod.GET, PortCounters.ID, 0);
        query.data().set(PortCounters.PORT_SELECT, guard.number());
        assertThat(ask(guard.node().port(0), query)
                        .get(PortCounters.Counter.XMIT_CONSTRAINT_ERRORS.plain().value()))
                .isEqualTo(2);
        assertThat(write(End.on(cluster, 0, Service.RC, BLUE), End.on(cluster, 5, Service.RC, BLUE)))
                .isEqualTo(SUCCESS);
        assertThat(traps())
                .extracting(
                        trap -> trap.get(Trap.NUMBER),
                        trap -> trap.get(Trap.SWITCH_PACKET_P_KEY),
                        trap -> trap.get(Trap.REFUSING_PORT))
                .containsOnly(tuple(259, 0x8010, guard.number()));
    }

    @Test
    void aSwitchStopsAHostThatHasForgedItsOwnTable() throws IOException {
        Port forger = Lab.TREE.hostPorts().get(5);
        Mad forgery = Mad.request(MadClass.LID_ROUTED, MadMethod.SET, PKeyTable.ID, 0);
        forgery.data().set(PKeyTable.P_KEY, 0xFFFF).set(PKeyTable.P_KEY.at(1), 0x8010);
        ask(forger, forgery);
        End member = End.on(cluster, 0, Service.RC, RED);
        byte[] before = member.all();

        assertThat(write(End.on(cluster, 5, Service.RC, RED), member)).isEqualTo(RETRIES_EXCEEDED);
        assertThat(member.all()).isEqualTo(before);
        assertThat(cluster.traffic(forger.peer().toString()).counter(PortCounter.RCV_CONSTRAINT_ERRORS))
                .isEqualTo(2);
        assertThat(traps()).map(trap -> trap.get(Trap.NUMBER)).containsOnly(259);
    }

    @Test
    void aDatagramWithAWrongQKeyUsesNoReceive() throws IOException {
        End from = End.on(cluster, 0, Service.UD).activated();
        End to = End.on(cluster, 2, Service.UD).activated();
        AddressHandle address = from.pair().port().addressOf(to.pair().port());
        byte[] before = to.all();
        to.pair().postReceive(1, to.memory().whole());
        from.run(SendRequest.send(from.memory().segment(0, 8))
                .to(address, to.pair().number(), 77));

        assertThat(to.received().await(Lab.A_WHILE)).isEmpty();
        assertThat(to.all()).isEqualTo(before);
        assertThat(to.device().port().qkeyViolations()).isOne();
        assertThat(portInfo(to).get(PortInfo.Q_KEY_VIOLATIONS)).isOne();
        from.run(SendRequest.send().to(address, to.pair().number(), 0x8000_0000));
        assertThat(to.received().await().status()).isEqualTo(SUCCESS);
        assertThat(traps())
                .extracting(trap -> trap.get(Trap.NUMBER), trap -> trap.get(Trap.PACKET_KEY))
                .containsExactly(tuple(258, 77));
    }

    @Test
    void aQueuePairCannotBePutInAPartitionThatItsPortIsNotIn() {
        End end = End.on(cluster, 5, Service.UD, RED);

        assertThatThrownBy(end::activated).hasMessageContaining("no member of the partition 0x0010");
    }

    private void assertDroppedByAdapter(End from, End to, int key) throws IOException {
        byte[] before = to.all();

        assertThat(write(from, to)).isEqualTo(RETRIES_EXCEEDED);
        assertThat(to.all()).isEqualTo(before);
        assertThat(to.pair().state()).isEqualTo(QueuePair.State.READY_TO_SEND);
        assertThat(to.device().port().pkeyViolations()).isEqualTo(2);
        assertThat(portInfo(to).get(PortInfo.P_KEY_VIOLATIONS)).isEqualTo(2);
        assertThat(traps())
                .extracting(
                        trap -> trap.get(Trap.NUMBER),
                        trap -> trap.get(Trap.PACKET_KEY),
                        trap -> trap.get(Trap.PACKET_SOURCE_LID))
                .containsOnly(tuple(257, key, from.device().port().lid()));
    }

    private static CompletionStatus write(End from, End to) {
        return from.connectedTo(to)
                .run(SendRequest.write(to.memory().remote(0), from.memory().segment(0, 8)));
    }

    private Struct portInfo(End end) {
        return ask(end.device().port().port(), Mad.request(MadClass.LID_ROUTED, MadMethod.GET, PortInfo.ID, 1));
    }

    /** Asks a port's agent from another host, as a diagnostic tool does. */
    private Struct ask(Port port, Mad query) {
        List<Datagram> answers = new ArrayList<>();
        try (Attachment tool =
                cluster.testbed.plane().attach(Lab.TREE.hostPorts().get(6), false, answers::add)) {
            tool.send(Datagram.to(port.lid(), query));
        }
        return answers.getFirst().mad().data();
    }

    private List<Struct> traps() throws IOException {
        cluster.close();
        return Lab.packets(atManager).stream()
                .flatMap(packet -> MadPackets.read(packet).stream())
                .map(Datagram::mad)
                .filter(mad -> mad.method() == MadMethod.TRAP)
                .map(Mad::data)
                .toList();
    }

    private static Partition partition(int key, Partition.Member... members) {
        return new Partition("", key, 0, List.of(members), List.of(), 0);
    }

    private static Partition.Member full(int host) {
        return member(host, Membership.FULL);
    }

    private static Partition.Member limited(int host) {
        return member(host, Membership.LIMITED);
    }

    private static Partition.Member member(int host, Membership membership) {
        return new Partition.Member(
                Partition.Selector.PORT_GUID, Lab.TREE.hostPorts().get(host).guid(), membership, false, 0);
    }
}
