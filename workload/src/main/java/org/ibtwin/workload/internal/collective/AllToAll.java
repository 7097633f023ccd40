package org.ibtwin.workload.internal.collective;

import java.util.function.IntFunction;
import org.ibtwin.workload.Rank;

/**
 * One rank's part in an all-to-all. Each host sends to the next, to the one after that and so on, with just enough under
 * way to keep its links busy. Its members start on their own rails and move on in step.
 *
 * <p>As in NCCL and MPI, a large block leaves only when its receiver asks for it. Ranks that did not wait would drift
 * apart, and soon several would send to one.
 */
final class AllToAll {
    /** Longer than the usual round trip, since other cables may be longer than a rank's own. */
    private static final double LEAST_ROUND_TRIP_NS = 8_000;

    private static final int MOST_IN_FLIGHT = 256;

    /** Above this size of block, MPICH goes over to a pairwise exchange. */
    private static final long MOST_UNASKED_BYTES = 32 << 10;

    /** A block that is cut at a multiple of this takes no more packets. */
    private static final long LARGEST_MTU_BYTES = 4096;

    private final Group group;
    private final Rank rank;
    private final int member;
    private final Span buffer;
    private final Span own;
    private final long blockBytes;
    private final double blockNs;
    private final double roundTripNs;

    AllToAll(Group group, Rank rank, Span buffer) {
        this.group = group;
        this.rank = rank;
        this.member = group.member(rank.index());
        this.buffer = buffer;
        this.own = blockOf(member);
        this.blockBytes = Math.max(1, blockOf(0).bytes());
        this.blockNs = blockBytes * 8.0 / rank.payloadGbps(blockBytes);
        this.roundTripNs = Math.max(LEAST_ROUND_TRIP_NS, rank.roundTripPs(blockBytes) / 1e3);
    }

    Step exchange() {
        int near = group.channel(1);
        return Step.together(
                blockBytes > MOST_UNASKED_BYTES ? exchangeOnRequest() : exchangeUnasked(),
                group.withMates(member, 1, peer -> sendWhole(peer, near)),
                group.withMates(member, -1, peer -> Step.receive(group.rank(peer), near, own)));
    }

    private Step exchangeUnasked() {
        int far = group.channel(0);
        return Step.together(
                otherHosts(1, peer -> paced(sendWhole(peer, far))),
                otherHosts(-1, peer -> Step.receive(group.rank(peer), far, own)));
    }

    /** A block goes as a head and a tail. The head's arrival permits a request, and the tail fills the link meanwhile. */
    private Step exchangeOnRequest() {
        int far = group.channel(0);
        int requests = group.channel(2);
        Step permit = Step.release(rank.index(), group.channel(3));
        Step awaitPermit = Step.await(rank.index(), group.channel(3));
        int peers = group.size() - group.sizeOf(group.hostOf(member));
        int ahead = Math.min(blocksToCover(Math.max(0, roundTripNs - blockNs / 2)), peers);
        Step sending = otherHosts(
                1,
                peer -> Step.sequence(Step.await(group.rank(peer), requests), paced(sendInTwo(peer, far, 2 * ahead))));
        Step receiving = otherHosts(
                -1,
                peer -> Step.sequence(
                        Step.await(group.rank(peer), far), permit, Step.receive(group.rank(peer), far, own)));
        Step asking = otherHosts(-1, peer -> Step.sequence(awaitPermit, new Step.Signal(group.rank(peer), requests)));
        return Step.together(
                Step.repeat(ahead, permit), Step.sequence(asking, Step.repeat(ahead, awaitPermit)), sending, receiving);
    }

    /** Holds back the next block until this one can have left. Two that shared the link would both be late. */
    private Step paced(Step sending) {
        return Step.together(sending, new Step.Compute(Math.round(blockNs * 1e3 / rank.activeLinks())));
    }

    private Step sendInTwo(int peer, int channel, int window) {
        Span block = blockOf(peer);
        long headBytes = (long) (block.bytes() * (1 - tailShare())) / LARGEST_MTU_BYTES * LARGEST_MTU_BYTES;
        Span tail = new Span(block.offset() + headBytes, block.bytes() - headBytes);
        return Step.sequence(
                new Step.Send(group.rank(peer), channel, new Span(block.offset(), headBytes), window),
                new Step.Send(group.rank(peer), channel, tail, window));
    }

    private Step sendWhole(int peer, int channel) {
        return new Step.Send(group.rank(peer), channel, blockOf(peer), blocksToCover(roundTripNs));
    }

    /**
     * Returns a step with each member of the other hosts, going forwards or, with -1, backwards. Both ends of a pair come
     * to it in the same round, so none waits for ever. A rank sits out a round that has no peer for it, so hosts that
     * differ much in size take fewer rounds as one row of ranks.
     */
    private Step otherHosts(int direction, IntFunction<Step> step) {
        int home = group.hostOf(member);
        int rails = group.mostRails();
        long rounds = (group.hosts() - 1L) * rails;
        if (rounds >= group.size()) {
            return new Step.Sequence(group.size() - 1, round -> {
                int peer = Math.floorMod(member + direction * (round + 1), group.size());
                return group.hostOf(peer) == home ? Step.NOTHING : step.apply(peer);
            });
        }
        return new Step.Sequence(rounds, round -> {
            int host = Math.floorMod(home + direction * (round / rails + 1), group.hosts());
            int rail = Math.floorMod(group.railOf(member) + direction * round, rails);
            return rail < group.sizeOf(host) ? step.apply(group.memberAt(host, rail)) : Step.NOTHING;
        });
    }

    /** Returns how many blocks must be under way, so that one can wait so long while the others fill the link. */
    private int blocksToCover(double waitNs) {
        return (int) Math.min(MOST_IN_FLIGHT, 1 + Math.ceil(waitNs / blockNs));
    }

    private double tailShare() {
        return Math.min(0.5, roundTripNs / blockNs);
    }

    private Span blockOf(int peer) {
        return buffer.part(peer, group.size());
    }
}
