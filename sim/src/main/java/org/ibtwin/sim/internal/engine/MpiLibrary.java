package org.ibtwin.sim.internal.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.ibtwin.sim.internal.host.HostInterface;
import org.ibtwin.sim.internal.host.HostTimes;
import org.ibtwin.sim.internal.host.MpiTimes;
import org.ibtwin.wire.internal.Operation;

/**
 * What an MPI library does between a rank and its adapter. A large message waits while a request to send crosses the
 * fabric. The receive is taken as posted, so that request's ACK stands for the receiver's READ of the data.
 */
final class MpiLibrary {
    private record Answer(long orderKey, boolean isYes) {}

    private final RunningRank rank;
    private final HostInterface host;
    private final MpiTimes times;
    private final Crossing<Answer> answers;

    /** Each queue starts with a message that waits for its answer. None may pass another. */
    private final Map<Long, Deque<RankMessage>> waiting = new HashMap<>();

    private long sendFreePs;
    private long copyFreePs;

    MpiLibrary(RunningRank rank, HostInterface host) {
        this.rank = rank;
        this.host = host;
        this.times = new MpiTimes(host.times().profile());
        this.answers = new Crossing<>(rank, Events.ANSWERED);
    }

    /** Returns when the adapter can start on a message that is sent now, or on the request for it. */
    long postedPs(long nowPs, long bytes) {
        return host.postedPs(
                handedOverPs(nowPs, bytes), Operation.SEND, times.isEager(bytes) ? bytes : MpiTimes.CONTROL_BYTES);
    }

    /** Returns when the library has done its own work on what is sent now. */
    long handedOverPs(long nowPs, long bytes) {
        long preparedPs = Math.max(nowPs, sendFreePs) + times.preparePs(bytes);
        sendFreePs = preparedPs + times.gapPs();
        return preparedPs + times.latencyPs();
    }

    /** Returns when a message whose last packet has come in now is in the program's buffer. */
    long receivedPs(long nowPs, long bytes, HostInterface by) {
        copyFreePs = Math.max(by.receivedPs(nowPs, Operation.SEND, bytes), copyFreePs) + times.finishPs(bytes);
        return copyFreePs;
    }

    /** Takes a message that has reached the adapter. */
    void start(RankMessage message) {
        long key = message.orderKey;
        if (!times.isEager(message.bytes)) {
            waiting.computeIfAbsent(key, _ -> new ArrayDeque<>()).add(message);
            rank.dispatch(message.requestToSend());
        } else if (waiting.containsKey(key)) {
            waiting.get(key).add(message);
        } else {
            rank.dispatch(message);
        }
    }

    /** Takes a request to send that has been acknowledged, or given up. */
    void finish(long nowPs, RankMessage request, boolean succeeded) {
        HostTimes far = request.receiver.port.host.times();
        long readPs = nowPs + far.storePs(MpiTimes.CONTROL_BYTES) + 2 * far.hostPs() + far.completionPs();
        rank.tally.countHostEvents(1);
        answers.add(
                succeeded ? host.answerablePs(readPs, request.announcedBytes) : nowPs,
                new Answer(request.orderKey, succeeded));
    }

    /** Acts on the oldest answer, and starts the eager messages that waited behind it. */
    void proceed(long nowPs) {
        Answer answer = answers.remove();
        Deque<RankMessage> queue = Objects.requireNonNull(waiting.get(answer.orderKey()));
        if (answer.isYes()) {
            rank.dispatch(queue.remove());
        } else {
            rank.finish(nowPs, queue.remove(), false);
        }
        while (!queue.isEmpty() && times.isEager(queue.element().bytes)) {
            rank.dispatch(queue.remove());
        }
        if (queue.isEmpty()) {
            waiting.remove(answer.orderKey());
        }
    }
}
