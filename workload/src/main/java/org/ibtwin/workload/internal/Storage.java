package org.ibtwin.workload.internal;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/**
 * Clients read and write blocks on servers drawn at random, and make a new request as soon as one is answered.
 *
 * @param serverRanks in rising order; all others are clients
 * @param requests how many each client makes
 * @param outstanding how many of them it has under way
 * @param servicePs how long a server takes over a request; it works on any number at once
 */
public record Storage(
        int ranks,
        List<Integer> serverRanks,
        long blockBytes,
        double readShare,
        int requests,
        int outstanding,
        long servicePs,
        long seed)
        implements Workload {
    /** The sizes of an NVMe command and of its completion. */
    private static final int COMMAND_BYTES = 64;

    private static final int COMPLETION_BYTES = 16;

    /** A tag is this bit and, above it, which of the client's outstanding requests is meant. */
    private static final int READS = 1;

    public int clients() {
        return ranks - serverRanks.size();
    }

    @Override
    public RankProgram start(Rank rank) {
        if (Collections.binarySearch(serverRanks, rank.index()) >= 0) {
            return new Server(rank);
        }
        Client client = new Client(rank);
        if (staggerPs() == 0) {
            client.begin();
        } else {
            rank.wakeAt(client.random.nextLong(staggerPs()), 0);
        }
        return client;
    }

    /**
     * Returns the time within which clients begin. Together they could stay in step, and all use a link and then all leave it
     * idle. It is a service time, or less where that would be over 1% of the run.
     */
    private long staggerPs() {
        return clients() == 1 ? 0 : servicePs / 100 * Math.min(100, requests / outstanding);
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        return deliveredBytes / ((double) clients() * requests * (COMMAND_BYTES + blockBytes + COMPLETION_BYTES));
    }

    /** Returns the times from request to response that these programs have seen, the shortest first. */
    public static long[] latenciesPs(List<RankProgram> programs) {
        return programs.stream()
                .flatMapToLong(program -> program instanceof Client client ? client.latenciesPs() : LongStream.empty())
                .sorted()
                .toArray();
    }

    private final class Client implements RankProgram {
        private final Rank rank;
        private final SplittableRandom random;
        private final long[] askedPs = new long[outstanding];
        private long[] latenciesPs = new long[outstanding];
        private int asked;
        private int answered;

        Client(Rank rank) {
            this.rank = rank;
            this.random = Seeds.forRank(seed, rank);
        }

        @Override
        public void onReceived(int server, int tag) {
            int slot = tag >> 1;
            if (answered == latenciesPs.length) {
                latenciesPs = Arrays.copyOf(latenciesPs, 2 * answered);
            }
            latenciesPs[answered++] = rank.nowPs() - askedPs[slot];
            request(slot);
        }

        @Override
        public void onWake(int timer) {
            begin();
        }

        void begin() {
            for (int slot = 0; slot < outstanding; slot++) {
                request(slot);
            }
        }

        private void request(int slot) {
            if (asked < requests) {
                asked++;
                askedPs[slot] = rank.nowPs();
                boolean reads = random.nextDouble() < readShare;
                rank.send(
                        serverRanks.get(random.nextInt(serverRanks.size())),
                        COMMAND_BYTES + (reads ? 0 : blockBytes),
                        slot << 1 | (reads ? READS : 0));
            }
        }

        LongStream latenciesPs() {
            return LongStream.of(latenciesPs).limit(answered);
        }
    }

    private final class Server implements RankProgram {
        private final Rank rank;

        /** All take equally long, so they end in order. */
        private final Deque<Request> inService = new ArrayDeque<>();

        private record Request(int client, int tag) {}

        Server(Rank rank) {
            this.rank = rank;
        }

        @Override
        public void onReceived(int client, int tag) {
            inService.add(new Request(client, tag));
            rank.wakeAt(rank.nowPs() + servicePs, 0);
        }

        @Override
        public void onWake(int timer) {
            Request request = inService.remove();
            boolean reads = (request.tag() & READS) != 0;
            rank.send(request.client(), COMPLETION_BYTES + (reads ? blockBytes : 0), request.tag());
        }
    }
}
