package org.ibtwin.bridge.internal.ibsim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import org.ibtwin.bridge.internal.ibsim.FakeShim.Delivery;
import org.ibtwin.bridge.internal.ibsim.SimulatedSubnet.Attachment;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.Struct;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class IbsimServerTest {
    private static final int ANSWERED = 0x11;
    private static final int LOST = 0x12;
    private static final int IGNORED = 0x13;
    private static final int TIMED_OUT = 110;

    private final List<Consumer<Datagram>> inboxes = new ArrayList<>();
    private final List<Datagram> sent = new ArrayList<>();
    private final List<String> events = new ArrayList<>();
    private final List<FakeShim> shims = new ArrayList<>();
    private final IbsimServer server = new IbsimServer(this::attach);

    @AfterEach
    void close() {
        shims.forEach(FakeShim::close);
        server.close();
    }

    @Test
    void aHundredClientsGetTheirOwnAnswers() {
        for (int i = 0; i < 100; i++) {
            assertThat(shim().connect("")).isEqualTo(i);
        }
        for (int i = 0; i < shims.size(); i++) {
            shims.get(i).send(get(ANSWERED, i).setTransactionId(5));
        }
        for (int i = 0; i < shims.size(); i++) {
            Mad answer = shims.get(i).receive().mad();
            assertThat(answer.isResponse()).isTrue();
            assertThat(answer.modifier()).isEqualTo(i);
            assertThat(shims.get(i).data.receive()).isNull();
        }
    }

    @Test
    void aClientThatStopsReadingDelaysNobodyAndLosesNothing() {
        FakeShim stuck = connected();
        FakeShim other = connected();
        for (int i = 0; i < 4096; i++) {
            stuck.send(get(ANSWERED, i).setTransactionId(i));
        }
        other.send(get(ANSWERED, 7));
        assertThat(other.receive().mad().modifier()).isEqualTo(7);
        for (int i = 0; i < 4096; i++) {
            assertThat(stuck.receive().mad().modifier()).isEqualTo(i);
        }
    }

    @Test
    void aLostRequestComesBackAsTimedOut() {
        FakeShim shim = connected();
        shim.send(get(LOST, 3));
        Delivery delivery = shim.receive();
        assertThat(delivery.status()).isEqualTo(TIMED_OUT);
        assertThat(delivery.mad().method()).isEqualTo(MadMethod.GET);
        assertThat(delivery.mad().modifier()).isEqualTo(3);
    }

    @Test
    void anUnansweredRequestTimesOutAndItsLateAnswerIsDropped() {
        FakeShim shim = connected();
        shim.send(get(IGNORED, 0));
        assertThat(shim.receive().status()).isEqualTo(TIMED_OUT);
        inboxes.getFirst().accept(answerTo(sent.getFirst()));
        assertThat(shim.data.receive()).isNull();
    }

    @Test
    void onlyAManagerIsGivenRequestsAndOnlyOfItsClasses() {
        FakeShim shim = connected();
        Consumer<Datagram> inbox = inboxes.getFirst();
        inbox.accept(Datagram.to(1, get(IGNORED, 0)));
        shim.ask(ControlMessage.SET_MANAGER, 1, "");
        inbox.accept(Datagram.to(1, Mad.request(0x32, MadMethod.GET, 0, 0)));
        inbox.accept(Datagram.to(1, get(IGNORED, 9)));
        assertThat(shim.receive().mad().modifier()).isEqualTo(9);
    }

    @Test
    void aKilledManagerGivesUpItsRoleAndItsSlot() {
        FakeShim killed = connected();
        killed.ask(ControlMessage.SET_MANAGER, 1, "");
        shims.remove(killed);
        killed.close();
        for (int round = 0; round < 100 && server.clientCount() > 0; round++) {
            server.await(1000);
            server.serve();
        }
        assertThat(events).containsExactly("manager true", "manager false", "detached");
        assertThat(shim().connect("")).isZero();
    }

    @Test
    void clientsBeyondTheLastSlotAndUnknownHostsAreRefused() {
        assertThat(shim().connect("nowhere")).isEqualTo(-1);
        for (int i = 0; i < IbsimServer.MOST_CLIENTS; i++) {
            connected();
        }
        assertThat(shim().connect("")).isEqualTo(-1);
        shims.get(4).ask(ControlMessage.DISCONNECT, 0, "");
        assertThat(shim().connect("")).isEqualTo(3);
    }

    @Test
    void aLongTableIsCutAfterItsLastIntactRecord() {
        FakeShim shim = connected();
        shim.send(Mad.request(MadClass.ADMINISTRATION, MadMethod.GET_TABLE, IGNORED, 0));
        server.serve();
        Datagram request = sent.getFirst();
        Mad table = Mad.of(Arrays.copyOf(request.mad().response(0).toBytes(), 56 + 10 * 64));
        table.whole().set(SaHeader.RECORD_WORDS, 8);
        inboxes.getFirst().accept(request.reply(table));
        assertThat(shim.receive().mad().length()).isEqualTo(56 + 2 * 64);
        assertThat(events).containsExactly("cut to 2");
    }

    @Test
    void malformedDatagramsAreDroppedAndCounted() {
        FakeShim shim = connected();
        Random random = new Random(1);
        int count = 0;
        for (int length : new int[] {0, 1, 79, 80, 81, 287, 288, 289, 5000}) {
            for (UnixSocket socket : List.of(shim.control, shim.data)) {
                byte[] junk = new byte[length];
                random.nextBytes(junk);
                socket.send(junk);
                server.serve();
                count++;
            }
        }
        for (long length : new long[] {-1, 0, 23, 257}) {
            shim.data.send(FakeShim.dataMessage(get(ANSWERED, 0), length));
            count++;
        }
        shim.send(get(ANSWERED, 1));
        assertThat(shim.receive().mad().modifier()).isEqualTo(1);
        assertThat(server.droppedDatagrams()).isEqualTo(count);
        assertThat(shim.ask(99, 0, "").getInt(8)).isZero();
    }

    @Test
    void anotherUserGetsNoAnswer() {
        try (IbsimServer ofAnother = new IbsimServer(this::attach, Libc.GETEUID.call() + 1);
                FakeShim shim = new FakeShim(ofAnother, 1)) {
            shim.control.send(FakeShim.controlMessage(ControlMessage.CONNECT, 1, ""));
            ofAnother.serve();
            assertThat(ofAnother.droppedDatagrams()).isOne();
            assertThat(shim.control.receive()).isNull();
            assertThat(inboxes).isEmpty();
        }
    }

    private FakeShim shim() {
        shims.add(new FakeShim(server, shims.size() + 1));
        return shims.getLast();
    }

    private FakeShim connected() {
        FakeShim shim = shim();
        assertThat(shim.connect("")).isNotNegative();
        return shim;
    }

    private static Mad get(int attribute, int modifier) {
        return Mad.request(MadClass.LID_ROUTED, MadMethod.GET, attribute, modifier);
    }

    private static Datagram answerTo(Datagram request) {
        return request.reply(request.mad().response(0));
    }

    private Optional<Attachment> attach(String host, int pid, Consumer<Datagram> inbox) {
        assertThat(pid).isEqualTo(ProcessHandle.current().pid());
        if (!host.isEmpty()) {
            return Optional.empty();
        }
        inboxes.add(inbox);
        return Optional.of(new FakePort(inbox));
    }

    /** Answers, loses or ignores a request, as its attribute says. */
    private final class FakePort implements Attachment {
        private final Consumer<Datagram> inbox;

        FakePort(Consumer<Datagram> inbox) {
            this.inbox = inbox;
        }

        @Override
        public boolean send(Datagram datagram) {
            sent.add(datagram);
            int attribute = datagram.mad().attribute();
            if (attribute == ANSWERED) {
                inbox.accept(answerTo(datagram));
            }
            return attribute != LOST;
        }

        @Override
        public Struct nodeInfo() {
            return Struct.zeros(NodeInfo.BYTES);
        }

        @Override
        public Struct portInfo() {
            return Struct.zeros(Mad.SMP_DATA_BYTES);
        }

        @Override
        public Struct pkeys() {
            return Struct.zeros(Mad.SMP_DATA_BYTES);
        }

        @Override
        public void setManager(boolean isManager) {
            events.add("manager " + isManager);
        }

        @Override
        public void tableWasCut(int records) {
            events.add("cut to " + records);
        }

        @Override
        public void detach() {
            events.add("detached");
        }
    }
}
