package org.ibtwin.workload.internal.collective;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ibtwin.workload.Rank;

/**
 * The collectives of one group. Each method returns one rank's part, which any number of threads may ask for. Sizes are
 * those of the whole buffer, as nccl-tests counts them. Adding up takes no time.
 */
public final class Collectives {
    private final Group group;
    private final Chunking chunking;
    private final List<Ring> rings;

    public Collectives(Group group, Chunking chunking) {
        this.group = group;
        this.chunking = chunking;
        this.rings = IntStream.range(0, group.rails())
                .mapToObj(rail -> new Ring(group, rail))
                .toList();
    }

    public Group group() {
        return group;
    }

    public Step allReduce(Rank rank, long bytes, AllReduceAlgorithm algorithm) {
        int member = member(rank);
        Span buffer = Span.of(bytes);
        return switch (algorithm) {
            case RING -> onEachRing(ring -> ring.allReduce(member, buffer, chunking));
            case TREE -> new DoubleBinaryTree(group, chunking).allReduce(member, buffer);
            case HALVING_DOUBLING -> HalvingDoubling.allReduce(group, member, buffer);
            case IN_SWITCH ->
                group.hosts() == 1
                        ? allReduce(rank, bytes, AllReduceAlgorithm.RING)
                        : new InSwitch(group, chunking).allReduce(member, buffer);
        };
    }

    /** Returns about how much of an AllReduce a rank sends through the fabric at a time, for want of a chunk size. */
    public long uncutBytes(long bytes, AllReduceAlgorithm algorithm) {
        long railBytes = group.hosts() == 1 ? 0 : bytes / group.rails();
        boolean isCut = chunking.chunkBytes().isPresent();
        return switch (algorithm) {
            case RING -> isCut ? 0 : railBytes / group.size();
            case IN_SWITCH -> isCut || group.sharesHosts() ? 0 : railBytes;
            case HALVING_DOUBLING -> railBytes;
            case TREE -> 0;
        };
    }

    /** Each rail has another share of the buffer, so the switches add up each by itself. */
    public List<List<Integer>> reductionGroups(AllReduceAlgorithm algorithm) {
        if (algorithm != AllReduceAlgorithm.IN_SWITCH || group.hosts() == 1) {
            return List.of();
        }
        return group.ranksByRail();
    }

    public Step allGather(Rank rank, long bytes) {
        return onEachRing(ring -> ring.allGather(member(rank), Span.of(bytes), chunking));
    }

    public Step reduceScatter(Rank rank, long bytes) {
        return onEachRing(ring -> ring.reduceScatter(member(rank), Span.of(bytes), chunking));
    }

    /** The root is the first rank of the group. */
    public Step broadcast(Rank rank, long bytes) {
        return onEachRing(ring -> ring.broadcast(member(rank), Span.of(bytes), chunking));
    }

    public Step allToAll(Rank rank, long bytes) {
        return new AllToAll(group, rank, Span.of(bytes)).exchange();
    }

    /** The members of each host meet, and then those of each rail. Any that are on no rail hear the end from their host. */
    public Step barrier(Rank rank) {
        int member = member(rank);
        int host = group.hostOf(member);
        int rail = group.railOf(member);
        Step inHost = disseminate(group.sizeOf(host), places -> group.memberAt(host, rail + places));
        Step onRail =
                disseminate(group.hosts(), places -> group.memberAt(Math.floorMod(host + places, group.hosts()), rail));
        boolean hasSpares = group.hosts() > 1 && group.sizeOf(host) > group.rails();
        return Step.sequence(inHost, rail < group.rails() ? onRail : Step.NOTHING, hasSpares ? inHost : Step.NOTHING);
    }

    /** In round k, each tells the member 2^k places ahead that all it has heard of have come. */
    private Step disseminate(int members, IntUnaryOperator memberAhead) {
        int rounds = Integer.SIZE - Integer.numberOfLeadingZeros(members - 1);
        return new Step.Sequence(
                rounds,
                round -> Step.sequence(
                        Step.send(group.rank(memberAhead.applyAsInt(1 << round)), group.channel(0), Span.of(0)),
                        Step.receive(group.rank(memberAhead.applyAsInt(-(1 << round))), group.channel(0), Span.of(0))));
    }

    private Step onEachRing(Function<Ring, Step> part) {
        return Step.together(rings.size(), ring -> part.apply(rings.get(ring)));
    }

    private int member(Rank rank) {
        return group.member(rank.index());
    }
}
