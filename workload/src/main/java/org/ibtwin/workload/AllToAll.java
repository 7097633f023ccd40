package org.ibtwin.workload;

import java.util.Optional;

/** Rank i sends to i + 1, i + 2 and so on, with just enough messages under way to keep its link busy. */
record AllToAll(Chunks chunks) implements Workload {
    /** Longer than the round trip across an idle three-level tree with long cables. */
    private static final double ROUND_TRIP_NS = 8_000;

    private static final int MOST_IN_FLIGHT = 256;

    @Override
    public int ranks() {
        return chunks.count();
    }

    @Override
    public RankProgram start(Rank rank) {
        Exchange exchange = new Exchange(rank);
        long chunkBytes = Math.max(1, chunks.bytes(0));
        double chunkNs = chunkBytes * 8.0 / rank.payloadGbps(chunkBytes);
        int inFlight = (int) Math.min(MOST_IN_FLIGHT, 1 + Math.ceil(ROUND_TRIP_NS / chunkNs));
        for (int i = 0; i < inFlight; i++) {
            exchange.sendNext();
        }
        return exchange;
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        return deliveredBytes / Math.max(1, (ranks() - 1.0) * chunks.totalBytes());
    }

    @Override
    public Optional<Collective> collective() {
        return Optional.of(new Collective(chunks.totalBytes(), (ranks() - 1.0) / ranks()));
    }

    private final class Exchange implements RankProgram {
        private final Rank rank;
        private int distance = 1;

        Exchange(Rank rank) {
            this.rank = rank;
        }

        @Override
        public void onSent(int tag) {
            sendNext();
        }

        void sendNext() {
            if (distance < ranks()) {
                int peer = (rank.index() + distance++) % ranks();
                rank.send(peer, chunks.bytes(peer), 0);
            }
        }
    }
}
