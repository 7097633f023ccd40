package org.ibtwin.workload;

import java.util.OptionalLong;
import java.util.SplittableRandom;
import org.ibtwin.workload.internal.Seeds;

/** Open-loop traffic: Poisson arrivals, and destinations drawn evenly from the other ranks. */
record UniformTraffic(int ranks, long messageBytes, double load, long durationPs, long seed) implements Workload {
    @Override
    public RankProgram start(Rank rank) {
        Source source = new Source(rank);
        source.awaitNext();
        return source;
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        return Math.min(1, (double) nowPs / durationPs);
    }

    @Override
    public OptionalLong postingPs() {
        return OptionalLong.of(durationPs);
    }

    private final class Source implements RankProgram {
        private final Rank rank;
        private final SplittableRandom random;
        private final double meanGapPs;

        Source(Rank rank) {
            this.rank = rank;
            this.random = Seeds.forRank(seed, rank);
            this.meanGapPs = messageBytes * 8e3 / (load * rank.payloadGbps(messageBytes));
        }

        @Override
        public void onWake(int tag) {
            rank.send((rank.index() + 1 + random.nextInt(ranks - 1)) % ranks, messageBytes, 0);
            awaitNext();
        }

        void awaitNext() {
            // StrictMath gives the same bits on every machine.
            long gapPs = Math.round(-meanGapPs * StrictMath.log1p(-random.nextDouble()));
            if (gapPs < durationPs - rank.nowPs()) {
                rank.wakeAt(rank.nowPs() + gapPs, 0);
            }
        }
    }
}
