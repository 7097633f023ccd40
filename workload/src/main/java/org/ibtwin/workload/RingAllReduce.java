package org.ibtwin.workload;

import java.util.Optional;

/** In each of 2(n - 1) steps, every rank passes the chunk that it has just received on to the next. */
record RingAllReduce(Chunks chunks) implements Workload {
    @Override
    public int ranks() {
        return chunks.count();
    }

    @Override
    public RankProgram start(Rank rank) {
        send(rank, 0);
        return new RankProgram() {
            @Override
            public void onReceived(int source, int step) {
                if (step + 1 < steps()) {
                    send(rank, step + 1);
                }
            }
        };
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        return deliveredBytes / Math.max(1, (double) steps() * chunks.totalBytes());
    }

    @Override
    public Optional<Collective> collective() {
        return Optional.of(new Collective(chunks.totalBytes(), (double) steps() / ranks()));
    }

    private int steps() {
        return 2 * (ranks() - 1);
    }

    private void send(Rank rank, int step) {
        int chunk = Math.floorMod(rank.index() - step, ranks());
        rank.send((rank.index() + 1) % ranks(), chunks.bytes(chunk), step);
    }
}
