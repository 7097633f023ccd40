package org.ibtwin.workload.internal.collective;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * What one rank does, as a tree that is unfolded only as far as the rank has come. A {@link Performer} runs it.
 *
 * <p>The messages from one rank on one channel meet their receives in order. Of the steps that run at once on a rank,
 * only one may wait to send on a channel, and only one to receive.
 */
public sealed interface Step {
    Step NOTHING = sequence();

    /** As a peer, the switches. They add up what all ranks send them, and send each the sum. */
    int SWITCHES = -1;

    /** As many chunks as NCCL's buffer for a connection holds. */
    int USUAL_WINDOW = 8;

    /** Posts a message, as soon as fewer than {@code window} on its channel lack their ACK. */
    record Send(int peer, int channel, Span span, int window) implements Step {}

    /** Waits for a message, which is added to the span or else replaces it. */
    record Receive(int peer, int channel, Span span, boolean adds) implements Step {}

    /** Lets one {@link #await} of another rank go on. It makes no traffic. */
    record Signal(int peer, int channel) implements Step {}

    record Compute(long durationPs) implements Step {}

    record Sequence(long length, LongFunction<Step> step) implements Step {}

    /** Runs steps at once, and ends with the last of them. */
    record Together(List<Step> steps) implements Step {}

    static Step send(int peer, int channel, Span span) {
        return new Send(peer, channel, span, USUAL_WINDOW);
    }

    static Step receive(int peer, int channel, Span span) {
        return new Receive(peer, channel, span, false);
    }

    static Step add(int peer, int channel, Span span) {
        return new Receive(peer, channel, span, true);
    }

    /** Lets one {@link #await} of the same rank go on. It makes no traffic. */
    static Step release(int self, int channel) {
        return send(self, channel, Span.of(0));
    }

    static Step await(int peer, int channel) {
        return receive(peer, channel, Span.of(0));
    }

    static Step sequence(Step... steps) {
        return new Sequence(steps.length, index -> steps[(int) index]);
    }

    static Step repeat(long times, Step step) {
        return new Sequence(times, _ -> step);
    }

    static Step together(Step... steps) {
        return new Together(List.of(steps));
    }

    static Step together(int count, IntFunction<Step> step) {
        return count == 1
                ? step.apply(0)
                : new Together(IntStream.range(0, count).mapToObj(step).toList());
    }
}
