package org.ibtwin.workload;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Each rank sends one message at time 0, unless it is its own destination. */
record OneMessageEach(int ranks, long messageBytes, IntUnaryOperator destinationOf, long senders) implements Workload {
    OneMessageEach(int ranks, long messageBytes, IntUnaryOperator destinationOf) {
        this(
                ranks,
                messageBytes,
                destinationOf,
                IntStream.range(0, ranks)
                        .filter(rank -> destinationOf.applyAsInt(rank) != rank)
                        .count());
    }

    @Override
    public RankProgram start(Rank rank) {
        int destination = destinationOf.applyAsInt(rank.index());
        if (destination != rank.index()) {
            rank.send(destination, messageBytes, 0);
        }
        return RankProgram.DONE;
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        return deliveredBytes / Math.max(1, (double) messageBytes * senders);
    }
}
