package org.ibtwin.workload.internal.collective;

/**
 * Rabenseifner's AllReduce: partners ever further apart swap halves of what is left, and then retrace their steps. The
 * largest exchanges are thus between neighbours. Members beyond a power of two hand their data to a neighbour first.
 */
record HalvingDoubling(Group group) {
    /** The most that MPI libraries send before the receiver is ready. */
    private static final long EAGER_BYTES = 128 << 10;

    Step allReduce(int member, Span buffer) {
        if (member >= 2 * surplus()) {
            return halve(member - surplus(), 1, buffer);
        }
        int neighbour = group.rank(member ^ 1);
        int channel = group.channel(0);
        return member % 2 == 1
                ? Step.sequence(Step.send(neighbour, channel, buffer), Step.receive(neighbour, channel, buffer))
                : Step.sequence(
                        Step.add(neighbour, channel, buffer),
                        halve(member / 2, 1, buffer),
                        Step.send(neighbour, channel, buffer));
    }

    /** The index counts only the members that go on. */
    private Step halve(int index, int distance, Span span) {
        if (distance == group.size() - surplus()) {
            return Step.NOTHING;
        }
        int other = index ^ distance;
        int partner = group.rank(other < surplus() ? 2 * other : other + surplus());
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

    /** A member that is ahead would otherwise crowd the link of a partner that is still in an earlier step. */
    private Step meet(int partner) {
        return Step.sequence(new Step.Signal(partner, group.channel(1)), Step.await(partner, group.channel(1)));
    }

    private int surplus() {
        return group.size() - Integer.highestOneBit(group.size());
    }
}
