package org.ibtwin.manager.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.DirectedRoute;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.PortInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestsTest {
    private static final long TIMEOUT_PS = 200_000_000_000L;

    private final Requests requests =
            new Requests(ManagerOptions.defaults().withWindow(3).withRetries(2));
    private final List<String> outcomes = new ArrayList<>();

    @Test
    void noMoreThanTheWindowAreOpenAndLaterOnesDoNotExistYet() {
        List<Integer> made = new ArrayList<>();
        requests.forEach(IntStream.range(0, 100).boxed().toList(), port -> {
            made.add(port);
            ask(port);
        });
        List<Mad> first = drain(0);
        assertThat(first).hasSize(3);
        assertThat(made).hasSize(3);
        requests.takeAnswer(first.get(1).response(MadStatus.OK));
        assertThat(drain(0)).extracting(Mad::modifier).containsExactly(3);
    }

    @Test
    void aRequestIsRepeatedUnderNewIdsAndThenFails() {
        ask(1);
        List<Mad> tries = new ArrayList<>();
        for (int round = 0; round < 5; round++) {
            tries.addAll(drain(round * TIMEOUT_PS));
        }
        assertThat(tries).extracting(Mad::transactionId).hasSize(3).doesNotHaveDuplicates();
        assertThat(outcomes).containsExactly("1 failed with -1");
    }

    @Test
    void aLateAnswerToAnEarlierTryCountsOnce() {
        ask(1);
        Mad first = drain(0).getFirst();
        Mad second = drain(TIMEOUT_PS).getFirst();
        first.setTransactionId(first.transactionId() | 0xABCDL << 48);
        assertThat(requests.takeAnswer(first.response(MadStatus.OK))).isTrue();
        assertThat(requests.takeAnswer(second.response(MadStatus.OK))).isFalse();
        assertThat(outcomes).containsExactly("1 answered");
    }

    @Test
    void anAnswerAboutSomethingElseIsRejected() {
        ask(1);
        Mad other = Mad.request(MadClass.DIRECTED, MadMethod.GET, PortInfo.ID, 2)
                .setTransactionId(drain(0).getFirst().transactionId());
        assertThat(requests.takeAnswer(other.response(MadStatus.OK))).isFalse();
    }

    @Test
    void aBusyAgentIsAskedAgainButARefusalIsFinal() {
        ask(1);
        requests.takeAnswer(drain(0).getFirst().response(MadStatus.BUSY));
        requests.takeAnswer(drain(TIMEOUT_PS).getFirst().response(MadStatus.INVALID_VALUE));
        assertThat(outcomes).containsExactly("1 failed with 28");
    }

    @ParameterizedTest
    @ValueSource(ints = {Mad.HEADER_BYTES, Mad.BYTES})
    void aRequestThatComesBackIsRepeatedAtOnce(int length) {
        ask(1);
        for (int round = 0; round < 3; round++) {
            assertThat(requests.takeBack(
                            Mad.of(Arrays.copyOf(drain(0).getFirst().toBytes(), length))))
                    .isTrue();
        }
        assertThat(outcomes).containsExactly("1 failed with -1");
    }

    @Test
    void anotherManagersQuestionWithTheSameIdIsNotTakenForOurOwn() {
        requests.send(Request.smInfo(DirectedRoute.of(1), 0x111, _ -> {}, _ -> {}));
        Mad ours = drain(0).getFirst();
        Mad theirs = ours.copy();
        theirs.data().fill(0);
        assertThat(requests.takeBack(theirs)).isFalse();
        assertThat(requests.takeBack(ours)).isTrue();
    }

    private void ask(int port) {
        requests.send(Request.get(
                DirectedRoute.of(1),
                Block.portInfo(port),
                _ -> outcomes.add(port + " answered"),
                status -> outcomes.add(port + " failed with " + status)));
    }

    private List<Mad> drain(long nowPs) {
        requests.advance(nowPs);
        List<Mad> sent = new ArrayList<>();
        for (Datagram next = requests.poll(nowPs); next != null; next = requests.poll(nowPs)) {
            sent.add(next.mad());
        }
        return sent;
    }
}
