package org.ibtwin.twin.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibtwin.sim.CompletionStatus.FLUSHED;
import static org.ibtwin.sim.CompletionStatus.LOCAL_LENGTH_ERROR;
import static org.ibtwin.sim.CompletionStatus.SUCCESS;

import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.wire.Service;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Unreliable connections, datagrams and multicast. */
class UnreliableTest {
    private static final int GRH = 40;

    private final Cluster cluster = Cluster.start(Lab.TREE);

    @AfterEach
    void close() {
        cluster.close();
    }

    @Test
    void aConnectionDropsEachMessageThatLosesAPacketAndNobodyIsTold() {
        End to = End.on(cluster, 1, Service.UC);
        End from = End.on(cluster, 0, Service.UC, Lab.USUAL).connectedTo(to);
        cluster.inject("ber leaf000:2 3e-6");
        to.pair().postReceive(0, to.memory().whole());
        int delivered = 0;
        for (int message = 0; message < 60; message++) {
            assertThat(from.run(SendRequest.send(from.memory().segment(message, 20_000))
                            .withImmediate(message)))
                    .isEqualTo(SUCCESS);
            Optional<Completion> arrival = to.received().await(Lab.A_WHILE);
            if (arrival.isPresent()) {
                assertThat(arrival.get().immediate()).hasValue(message);
                assertThat(to.bytes(0, 20_000)).isEqualTo(from.bytes(message, 20_000));
                to.pair().postReceive(0, to.memory().whole());
                delivered++;
            }
        }

        // A message of 160,000 bits gets through with a chance of e^-0.48, which is 62%.
        assertThat(delivered).isBetween(25, 50);
        assertThat(from.pair().retransmittedPackets()).isZero();
    }

    @Test
    void anUnreliableWriteWithAWrongKeyIsDroppedInSilence() {
        End to = End.on(cluster, 2, Service.UC);
        End from = End.on(cluster, 0, Service.UC).connectedTo(to);
        byte[] expected = to.all();
        System.arraycopy(from.all(), 0, expected, 0, 8);
        from.run(SendRequest.write(
                new RemoteAddress(to.memory().address(), 1), from.memory().whole()));
        from.run(SendRequest.write(to.memory().remote(0), from.memory().segment(0, 8)));
        cluster.runFor(Lab.A_WHILE);

        assertThat(to.all()).isEqualTo(expected);
    }

    @Test
    void aDatagramLandsBehindTheRoomForAGrhAndNamesItsSender() {
        End from = datagrams(0);
        End to = datagrams(2);
        to.pair().postReceive(1, to.memory().whole());
        from.run(from.datagramTo(to, 4096));
        Completion arrival = to.received().await();

        assertThat(arrival.bytes()).isEqualTo(GRH + 4096);
        assertThat(arrival.hasGrh()).isFalse();
        assertThat(arrival.sourceLid()).isEqualTo(from.device().port().lid());
        assertThat(arrival.sourceQueuePair()).isEqualTo(from.pair().number());
        assertThat(to.bytes(GRH, 4096)).isEqualTo(from.bytes(0, 4096));
    }

    @Test
    void aDatagramIsLostWithoutAReceiveOrALink() {
        End from = datagrams(0);
        End to = datagrams(2);
        assertThat(from.run(from.datagramTo(to, 1))).isEqualTo(SUCCESS);
        cluster.runFor(Lab.A_WHILE);
        to.pair().postReceive(1, to.memory().whole());
        cluster.inject("link-down node00002 for 1ms");
        assertThat(from.run(from.datagramTo(to, 2))).isEqualTo(SUCCESS);
        cluster.runFor(Duration.ofSeconds(1));
        from.run(from.datagramTo(to, 3));

        assertThat(to.received().await().bytes()).isEqualTo(GRH + 3);
        assertThat(to.events()).containsExactly(AsyncEvent.Kind.PORT_ERROR, AsyncEvent.Kind.PORT_ACTIVE);
    }

    @Test
    void aDatagramAboveTheMtuStopsOnlyTheSendQueue() {
        End one = datagrams(0);
        End other = datagrams(2);
        one.pair().postReceive(1, one.memory().whole());

        assertThat(one.run(one.datagramTo(other, 4097))).isEqualTo(LOCAL_LENGTH_ERROR);
        assertThat(one.run(one.datagramTo(other, 1))).isEqualTo(FLUSHED);
        other.run(other.datagramTo(one, 1));
        assertThat(one.received().await().status()).isEqualTo(SUCCESS);
        one.pair().resume();
        assertThat(one.run(one.datagramTo(other, 1))).isEqualTo(SUCCESS);
    }

    @Test
    void eachMemberOfAGroupGetsOneCopyAndNoOtherPortAny() {
        List<End> members = List.of(datagrams(1), datagrams(2), datagrams(2), datagrams(5));
        End sender = datagrams(0);
        MulticastGroup group = sender.pair().join("ff12::1:2");
        for (End member : members) {
            member.pair().join("ff12::1:2");
            member.pair().postReceive(1, member.memory().whole());
            member.pair().postReceive(2, member.memory().whole());
        }
        sender.run(SendRequest.send(sender.memory().segment(0, 100)).to(group));
        cluster.runFor(Lab.A_WHILE);

        assertThat(members).allSatisfy(member -> {
            assertThat(member.received().size()).isOne();
            assertThat(member.received().await().hasGrh()).isTrue();
            assertThat(HexFormat.of().formatHex(member.bytes(24, 16))).isEqualTo("ff120000000000000000000000010002");
            assertThat(member.bytes(GRH, 100)).isEqualTo(sender.bytes(0, 100));
        });
        assertThat(IntStream.range(0, 8)
                        .mapToLong(host -> cluster.traffic(Lab.host(host)).receivedPackets()))
                .containsExactly(0L, 1L, 1L, 0L, 0L, 1L, 0L, 0L);
    }

    @Test
    void aGroupsTreeIsMendedAfterAFaultAndPrunedAfterALeave() {
        End sender = datagrams(0);
        End member = datagrams(2);
        MulticastGroup group = sender.pair().join("ff12::1");
        member.pair().join("ff12::1");
        for (String spine : List.of("spine000", "spine001")) {
            cluster.inject("switch-down " + spine + " for 1s");
            cluster.runFor(Duration.ofMillis(900));
            member.pair().postReceive(1, member.memory().whole());
            sender.run(SendRequest.send().to(group));
            assertThat(member.received().await(Duration.ofSeconds(1))).isPresent();
            cluster.runFor(Duration.ofSeconds(1));
        }
        member.pair().leave(group);
        sender.run(SendRequest.send().to(group));
        cluster.runFor(Lab.A_WHILE);

        assertThat(cluster.traffic(Lab.host(2)).receivedPackets()).isEqualTo(2);
    }

    @Test
    void aJoinNeedsAManagerAndTheGroupsKey() {
        datagrams(0).pair().join("ff12::1");
        QueuePair other = End.on(cluster, 2, Service.UD, Lab.USUAL.withQkey(5))
                .activated()
                .pair();

        assertThatThrownBy(() -> other.join("ff12::1")).hasMessageContaining("refuses");
        assertThatThrownBy(() -> other.join("fe80::1")).hasMessageContaining("no multicast GID");
        assertThatThrownBy(() -> other.join("radar")).hasMessageContaining("no multicast GID");
        cluster.inject("manager-down");
        assertThatThrownBy(() -> other.join("ff12::2")).hasMessageContaining("no subnet manager answers");
    }

    private End datagrams(int host) {
        return End.on(cluster, host, Service.UD).activated();
    }
}
