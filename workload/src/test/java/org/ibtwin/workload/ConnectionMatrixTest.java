package org.ibtwin.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.workload.IdealNetwork.MESSAGE_PS;
import static org.ibtwin.workload.IdealNetwork.play;
import static org.ibtwin.workload.Rank.SIGNAL_DELAY_PS;

import java.util.List;
import org.ibtwin.workload.IdealNetwork.Post;
import org.ibtwin.workload.internal.ConnectionMatrix;
import org.ibtwin.workload.internal.Flow;
import org.ibtwin.workload.internal.Trigger;
import org.junit.jupiter.api.Test;

class ConnectionMatrixTest {
    private static final long LATER_PS = 10 * MESSAGE_PS;

    /** Rank 1 receives a message at 1 us and another at 11 us, and each fires the trigger. */
    private static final List<Flow> TWO_FIRINGS_AND_TWO_WAITING = List.of(
            new Flow(0, 1, 0, 1, LATER_PS, -1, -1, 0),
            new Flow(0, 1, 0, 2, 0, -1, -1, 0),
            new Flow(1, 0, 0, 3, 0, 0, -1, -1),
            new Flow(2, 0, 0, 4, 0, 0, -1, -1));

    @Test
    void aOneshotStartsAllItsFlowsAtTheFirstFiring() {
        assertThat(startTimes(Trigger.ONESHOT)).containsExactly(MESSAGE_PS, MESSAGE_PS + SIGNAL_DELAY_PS);
    }

    @Test
    void aMultishotStartsOneFlowAtEachFiring() {
        assertThat(startTimes(Trigger.MULTISHOT)).containsExactly(MESSAGE_PS, 11 * MESSAGE_PS + SIGNAL_DELAY_PS);
    }

    @Test
    void aBarrierWaitsForItsCount() {
        assertThat(startTimes(Trigger.barrier(2))).containsExactly(11 * MESSAGE_PS, 11 * MESSAGE_PS + SIGNAL_DELAY_PS);
    }

    @Test
    void aFlowBehindABarrierThatNeverFillsIsFoundBeforeTheRun() {
        assertThat(matrix(Trigger.barrier(2)).firstFlowNeverStarted()).isEmpty();
        assertThat(matrix(Trigger.barrier(3)).firstFlowNeverStarted()).hasValue(2);
    }

    private static List<Long> startTimes(Trigger trigger) {
        return play(matrix(trigger)).stream()
                .filter(post -> post.source() != 0)
                .map(Post::timePs)
                .toList();
    }

    private static ConnectionMatrix matrix(Trigger trigger) {
        return new ConnectionMatrix(3, TWO_FIRINGS_AND_TWO_WAITING, List.of(trigger));
    }
}
