package org.ibtwin.workload.internal.collective;

import java.util.function.IntUnaryOperator;

/**
 * Rabenseifner's AllReduce: partners ever further apart swap halves of what is left, and then retrace their steps. The
 * largest exchanges are thus between neighbours. Players beyond a power of two hand their data to a neighbour first.
 *
 * @param memberOf gives the group's member for each of the players
 */
record HalvingDoubling(Group group, int players, IntUnaryOperator memberOf) {
    /** The most that MPI libraries send before the receiver is ready. */
    private static final long EAGER_BYTES = 128 << 10;

    /** On several hosts, each rail plays by itself, for one of the {@link RailShares}. */
    static Step allReduce(Group group, int member, Span buffer) {
        if (group.hosts() == 1 || !group.sharesHosts()) {
            return new HalvingDoubling(group, group.size(), player -> player).play(member, buffer);
        }
        RailShares shares = new RailShares(group, member);
        if (!shares.carries()) {
            return Step.sequence(shares.deal(buffer), shares.collect(buffer));
        }
        HalvingDoubling rail =
                new HalvingDoubling(group, group.hosts(), host -> group.memberAt(host, group.railOf(member)));
        return Step.sequence(
                shares.deal(buffer),
                shares.addUp(buffer),
                rail.play(group.hostOf(member), shares.ownOf(buffer)),
                shares.passOn(buffer),
                shares.collect(buffer));
    }

    private Step play(int player, Span buffer) {
        if (player >= 2 * surplus()) {
            return halve(player - surplus(), 1, buffer);
        }
        int neighbour = rank(player ^ 1);
        int channel = group.channel(0);
        return player % 2 == 1
                ? Step.sequence(Step.send(neighbour, channel, buffer), Step.receive(neighbour, channel, buffer))
                : Step.sequence(
                        Step.add(neighbour, channel, buffer),
                        halve(player / 2, 1, buffer),
                        Step.send(neighbour, channel, buffer));
    }

    /** The index counts only the players that go on. */
    private Step halve(int index, int distance, Span span) {
        if (distance == players - surplus()) {
            return Step.NOTHING;
        }
        int other = index ^ distance;
        int partner = rank(other < surplus() ? 2 * other : other + surplus());
        int channel = group.channel(0);
        Span kept = span.part(index < other ? 0 : 1, 2);
        Span given = span.part(index < other ? 1 : 0, 2);
        Step meet = span.bytes() / 2 > EAGER_BYTES ? meet(partner) : Step.NOTHING;
        return Step.sequence(
                meet,
                Step.send(partner, channel, given),
                Step.add(partner, channel, kept),
                new Step.Sequence(1, _ -> halve(index, 2 * distance, kept)),
                meet,
                Step.send(partner, channel, kept),
                Step.receive(partner, channel, given));
    }

    /** A player that is ahead would otherwise crowd the link of a partner that is still in an earlier step. */
    private Step meet(int partner) {
        return Step.sequence(new Step.Signal(partner, group.channel(1)), Step.await(partner, group.channel(1)));
    }

    private int rank(int player) {
        return group.rank(memberOf.applyAsInt(player));
    }

    private int surplus() {
        return players - Integer.highestOneBit(players);
    }
}
