package org.ibtwin.sim.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.sim.internal.Lab.MILLISECOND_PS;
import static org.ibtwin.sim.internal.Lab.SECOND_PS;
import static org.ibtwin.sim.internal.Raw.GET;
import static org.ibtwin.sim.internal.Raw.SET;
import static org.ibtwin.sim.internal.Raw.directed;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.IntStream;
import org.ibtwin.sim.internal.ManagementPlane.Drop;
import org.ibtwin.sim.internal.ManagementPlane.Outcome;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CarriageTest {
    private final Lab lab = Lab.configured();

    /** Sends what it is given, answers every request, and notes when responses come. */
    private static final class Echo implements MadClient {
        final Queue<Datagram> outbox = new ArrayDeque<>();
        final List<Long> responsesPs = new ArrayList<>();
        final List<Long> wakesPs = new ArrayList<>();
        long deadlinePs = NEVER;

        Echo(Raw... requests) {
            Arrays.stream(requests).map(Raw::datagram).forEach(outbox::add);
        }

        @Override
        public void receive(long nowPs, Datagram datagram) {
            if (datagram.mad().isResponse()) {
                responsesPs.add(nowPs);
            } else {
                outbox.add(datagram.reply(datagram.mad().response(0)));
            }
        }

        @Override
        public void wake(long nowPs) {
            wakesPs.add(nowPs);
            deadlinePs = nowPs >= deadlinePs ? NEVER : deadlinePs;
        }

        @Override
        public Datagram poll() {
            return outbox.poll();
        }

        @Override
        public long nextDeadlinePs() {
            return deadlinePs;
        }
    }

    private static Raw nodeInfo(int lid) {
        return Raw.toLid(lid, 1, GET, 0x11, 0);
    }

    @Test
    void aDirectedRouteRecordsItsWayBackAndEndsWhereTheCablesDo() {
        assertThat(lab.ask(directed(GET, 0x11, 0, 1, 2, 1)).header(193, 3)).isEqualTo("010301");

        assertThat(List.of(
                        new int[] {2}, new int[] {1, 0}, new int[] {1, 3}, new int[] {1, 21}, new int[] {1, 2, 1, 1}))
                .allMatch(path -> lab.loses(directed(GET, 0x11, 0, path)));
        lab.subnet.cut(lab.trunk);
        assertThat(lab.loses(directed(GET, 0x11, 0, 1, 2))).isTrue();
    }

    @Test
    void aLidRouteNeedsTheTablesBothWays() {
        assertThat(lab.ask(nodeInfo(5)).lid()).isEqualTo(5);
        assertThat(lab.loses(nodeInfo(6))).isTrue();

        lab.ask(directed(SET, 0x19, 0, 1, 2).put(0, "ff 03 00 ff 01 01"));

        assertThat(lab.loses(Raw.toLid(2, 1, SET, 0x16, 0).put(0, "8001"))).isTrue();
        assertThat(lab.ask(directed(GET, 0x16, 0, 1, 2)).data(0, 2))
                .as("only the answer was lost")
                .isEqualTo("8001");
    }

    @ParameterizedTest
    @ValueSource(strings = {"03", "00", "02", "77"})
    void aLoopOrAWrongPortLosesAMad(String port) {
        lab.ask(directed(SET, 0x19, 0, 1, 2).put(0, "ff 03 00 03" + port));

        assertThat(lab.loses(nodeInfo(4))).isTrue();
    }

    @Test
    void onlySmpsPassPortsThatAreNotActive() {
        Raw counters = Raw.toLid(4, 4, GET, 0x12, 0);
        assertThat(lab.ask(counters).status()).isZero();

        lab.subnet.cut(lab.trunk);
        lab.subnet.restore(lab.trunk);

        assertThat(lab.loses(counters)).isTrue();
        assertThat(lab.loses(nodeInfo(4))).isFalse();
    }

    @Test
    void aDirectedRouteMayStartOrEndAtALid() {
        assertThat(lab.ask(Raw.combined(3, 2, GET, 0x10, 0, 1)).data(0, 1)).isEqualTo("62");
        assertThat(lab.ask(directed(GET, 0x10, 0, 1).putHeader(34, "0004")).data(0, 1))
                .isEqualTo("62");
    }

    @Test
    void aHostedClientWaitsForHopsAndForTheAgent() {
        Echo client = new Echo(directed(GET, 0x11, 0, 1, 2), directed(GET, 0x10, 0, 1, 2));
        lab.plane.host(lab.a, false, client);

        lab.plane.runUntil(SECOND_PS);

        long hopPs = 2_000_000 + 290 * 8 * 10;
        assertThat(client.responsesPs).containsExactly(4 * hopPs + 10_000_000, 4 * hopPs + 20_000_000);
        assertThat(lab.inbox).as("another client at the same port").isEmpty();
    }

    @Test
    void aHostedClientIsWokenAtItsDeadlineUntilItIsKilled() {
        Echo client = new Echo();
        client.deadlinePs = MILLISECOND_PS;
        Attachment attachment = lab.plane.host(lab.a, false, client);
        lab.plane.schedule(2 * MILLISECOND_PS, () -> {
            client.deadlinePs = 3 * MILLISECOND_PS;
            client.outbox.add(nodeInfo(4).datagram());
            lab.plane.wake(attachment);
            attachment.close();
        });

        lab.plane.runUntil(SECOND_PS);

        assertThat(client.wakesPs).containsExactly(0L, MILLISECOND_PS, 2 * MILLISECOND_PS);
        assertThat(client.responsesPs).isEmpty();
        assertThat(lab.plane.dropped(Drop.NO_CLIENT)).isOne();
    }

    @Test
    void aHostedManagerAnswersAnOutsideClientInNoTime() {
        List<Raw> questions =
                List.of(directed(GET, 0x20, 0, 1, 2, 1), Raw.toLid(4, 1, GET, 0x20, 0), Raw.toLid(4, 3, 0x12, 0x35, 0));
        assertThat(questions).as("no manager yet").allMatch(lab::loses);
        lab.plane.host(lab.b, true, new Echo());

        questions.forEach(
                question -> assertThat(lab.client.send(question.datagram())).isEqualTo(Outcome.DELIVERED));

        assertThat(lab.inbox).extracting(answer -> answer.header(3, 1)).containsExactly("81", "81", "92");
        assertThat(lab.inbox).extracting(answer -> answer.header(8, 8)).containsOnly("0102030405060708");
    }

    @Test
    void anOutsideManagerAnswersAHostedClient() {
        Echo standby = new Echo(directed(GET, 0x20, 0, 1, 3, 1));
        lab.client.setManager(true);
        lab.plane.host(lab.b, true, standby);
        lab.plane.runUntil(MILLISECOND_PS);

        Raw request = lab.inbox.removeLast();
        assertThat(request.header(193, 3)).isEqualTo("010201");
        lab.client.send(request.putHeader(3, "81 8000").datagram());

        assertThat(standby.responsesPs).containsExactly(MILLISECOND_PS);
    }

    private static List<Long> responsesUnder(MadFaults faults) {
        Lab faulty = Lab.configured();
        Echo client =
                new Echo(IntStream.range(0, 1000).mapToObj(_ -> nodeInfo(4)).toArray(Raw[]::new));
        faulty.plane.setFaults(faults);
        faulty.plane.host(faulty.a, false, client);
        faulty.plane.runUntil(10 * SECOND_PS);
        return client.responsesPs;
    }

    @Test
    void faultsStrikeEachWayAndReplay() {
        assertThat(responsesUnder(MadFaults.random(1, 0.5, 0, 0, 0))).hasSizeBetween(200, 300);
        assertThat(responsesUnder(MadFaults.random(1, 0, 1, 0, 0))).hasSize(4000);
        assertThat(responsesUnder(MadFaults.random(1, 0, 0, 0.5, SECOND_PS)))
                .isEqualTo(responsesUnder(MadFaults.random(1, 0, 0, 0.5, SECOND_PS)))
                .anyMatch(timePs -> timePs > SECOND_PS);
    }

    @Test
    void shortAndMalformedMadsAreDroppedAndCounted() {
        byte[] whole = nodeInfo(1).datagram().mad().toBytes();
        for (int length = 0; length < 256; length++) {
            lab.client.send(new Datagram(0, 1, 0, 0, Mad.of(Arrays.copyOf(whole, length))));
        }
        lab.client.send(new Datagram(0, 1, 1, 1, Mad.of(whole)));
        lab.client.send(directed(GET, 0x11, 0).putHeader(7, "40").datagram());
        lab.client.send(directed(GET, 0x11, 0, 1).putHeader(6, "01").datagram());

        assertThat(lab.inbox).isEmpty();
        assertThat(lab.plane.dropped(Drop.MALFORMED)).isEqualTo(256 + 3);
    }

    @Test
    void everyGarbledMadIsAnsweredDeliveredOrCounted() {
        int[] attributes = {0x01, 0x02, 0x10, 0x11, 0x12, 0x14, 0x15, 0x16, 0x17, 0x18, 0x19, 0x1B, 0x1D, 0x20, 0xFF90};
        int answered = 0;
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            Lab victim = Lab.configured();
            victim.manage(1);
            Raw portUpdate = victim.portUpdate(random.nextInt(3), 1);
            for (int round = 0; round < 100; round++) {
                int method = 1 + random.nextInt(2);
                int attribute = attributes[random.nextInt(attributes.length)];
                Datagram datagram = garbled(
                        random,
                        switch (random.nextInt(4)) {
                            case 0 -> portUpdate;
                            case 1 ->
                                directed(
                                        method,
                                        attribute,
                                        random.nextInt(5),
                                        Arrays.copyOf(new int[] {1, 2, 1}, random.nextInt(4)));
                            default ->
                                Raw.toLid(
                                        random.nextInt(7), 1 + random.nextInt(4), method, attribute, random.nextInt(5));
                        });
                long dropsBefore = drops(victim);
                Outcome outcome = victim.client.send(datagram);

                assertThat(drops(victim) - dropsBefore).as("seed %d", seed).isEqualTo(outcome == Outcome.LOST ? 1 : 0);
                answered += outcome == Outcome.ANSWERED ? 1 : 0;
                victim.plane.runUntil(round * MILLISECOND_PS);
            }
        }
        assertThat(answered).isGreaterThan(5000);
    }

    private static Datagram garbled(Random random, Raw raw) {
        Datagram datagram = raw.datagram();
        byte[] bytes = datagram.mad().toBytes();
        for (int count = random.nextInt(8); count > 0; count--) {
            bytes[random.nextInt(random.nextInt(4) == 0 ? 36 : 256)] = (byte) random.nextInt(256);
        }
        return datagram.with(Mad.of(bytes));
    }

    private static long drops(Lab lab) {
        return Arrays.stream(Drop.values()).mapToLong(lab.plane::dropped).sum();
    }
}
