package org.ibtwin.workload;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Each rank sends one message at time 0, unless it is its own destination. */
record OneMessageEach(int ranks, long messageBytes, IntUnaryOperator destinationOf) implements Workload {
    @Override
    public RankProgram start(Rank rank) {
        if (sends(rank.index())) {
            rank.send(destinationOf.applyAsInt(rank.index()), messageBytes, 0);
        }
        return RankProgram.DONE;
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        long senders = IntStream.range(0, ranks).filter(this::sends).count();
        return deliveredBytes / Math.max(1, (double) messageBytes * senders);
    }

    private boolean sends(int rank) {
        return destinationOf.applyAsInt(rank) != rank;
    }
}
