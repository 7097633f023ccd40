package org.ibtwin.workload;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ibtwin.workload.internal.collective.AllReduceAlgorithm;
import org.ibtwin.workload.internal.collective.Chunking;
import org.ibtwin.workload.internal.collective.CollectiveKind;
import org.ibtwin.workload.internal.collective.Collectives;
import org.ibtwin.workload.internal.collective.Group;
import org.ibtwin.workload.internal.collective.OneCollective;

/**
 * The plain workloads. Each needs two ranks or more, and throws IllegalArgumentException on a bad argument.
 *
 * <p>They do not know which ranks share a host. For collectives that follow rails and use a host's own link, run a {@code Job}.
 */
public final class Workloads {
    private Workloads() {}

    /** Each rank sends one message and receives one, by a random permutation in which none is paired with itself. */
    public static Workload permutation(int ranks, long messageBytes, long seed) {
        requireJob(ranks, messageBytes);
        SplittableRandom random = new SplittableRandom(seed);
        int[] destinations = IntStream.range(0, ranks).toArray();
        // About e shuffles find one without a fixed point, and leave each of those equally likely.
        while (IntStream.range(0, ranks).anyMatch(rank -> destinations[rank] == rank)) {
            for (int i = ranks - 1; i > 0; i--) {
                int j = random.nextInt(i + 1);
                int moved = destinations[i];
                destinations[i] = destinations[j];
                destinations[j] = moved;
            }
        }
        return new OneMessageEach(ranks, messageBytes, rank -> destinations[rank]);
    }

    /** Rank i sends one message to rank i + distance, wrapping round. */
    public static Workload shift(int ranks, long messageBytes, int distance) {
        requireJob(ranks, messageBytes);
        int step = Math.floorMod(distance, ranks);
        require(step != 0, "a shift by " + distance + " among " + ranks + " ranks sends each to itself");
        return new OneMessageEach(ranks, messageBytes, rank -> (rank + step) % ranks);
    }

    /** Every other rank sends one message to rank 0. */
    public static Workload incast(int ranks, long messageBytes) {
        requireJob(ranks, messageBytes);
        return new OneMessageEach(ranks, messageBytes, _ -> 0);
    }

    /**
     * Each rank posts messages to random others at random (Poisson) times, whether or not the earlier ones are through.
     *
     * @param load the share of its link that each rank asks for, above 0 and at most 1
     * @param durationPs for how long ranks post
     */
    public static Workload uniform(int ranks, long messageBytes, double load, long durationPs, long seed) {
        requireJob(ranks, messageBytes);
        require(messageBytes > 0, "uniform traffic needs messages of at least 1 byte");
        require(load > 0 && load <= 1, "the load is a share of the link, above 0 and at most 1, not " + load);
        require(durationPs > 0, "the duration must be above 0");
        require(durationPs <= Rank.MAX_TIME_PS, "this traffic would last over 1000000 s; give a shorter duration");
        return new UniformTraffic(ranks, messageBytes, load, durationPs, seed);
    }

    /** Each rank sends each other rank its share of a buffer, which is how nccl-tests counts the size. */
    public static Workload allToAll(int ranks, long bufferBytes) {
        return collective(CollectiveKind.ALLTOALL, ranks, bufferBytes);
    }

    /** A reduce-scatter and then an all-gather round a ring in rank order. The reduction itself takes no time. */
    public static Workload ringAllReduce(int ranks, long bufferBytes) {
        return collective(CollectiveKind.ALLREDUCE, ranks, bufferBytes);
    }

    private static Workload collective(CollectiveKind kind, int ranks, long bufferBytes) {
        requireJob(ranks, bufferBytes);
        Collectives all = new Collectives(Group.of(ranks, rank -> rank), Chunking.USUAL);
        return new OneCollective(all, kind, AllReduceAlgorithm.RING, bufferBytes);
    }

    private static void requireJob(int ranks, long bytes) {
        require(ranks >= 2, "a workload needs at least two ranks, not " + ranks);
        require(bytes >= 0, "a size cannot be negative");
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }
}
