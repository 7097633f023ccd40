package org.ibtwin.workload.internal.collective;

/**
 * The steps within a host before and after a sum over the fabric. The host adds up its own ranks' data and deals the sum
 * out to the rails that all hosts have, so that an adapter carries only its share.
 */
record RailShares(Group group, int member) {
    private static final int DEALT = 1;
    private static final int SUMMED = 2;

    /** Tells whether the member is on such a rail. */
    boolean carries() {
        return carries(member);
    }

    Span ownOf(Span data) {
        return share(data, member);
    }

    Step deal(Span data) {
        return group.withMates(member, 1, mate -> carries(mate) ? send(mate, DEALT, share(data, mate)) : Step.NOTHING);
    }

    Step addUp(Span data) {
        return group.withMates(member, -1, mate -> Step.add(group.rank(mate), group.channel(DEALT), ownOf(data)));
    }

    Step passOn(Span data) {
        return group.withMates(member, 1, mate -> send(mate, SUMMED, ownOf(data)));
    }

    Step collect(Span data) {
        return group.withMates(
                member,
                -1,
                mate -> carries(mate)
                        ? Step.receive(group.rank(mate), group.channel(SUMMED), share(data, mate))
                        : Step.NOTHING);
    }

    private boolean carries(int mate) {
        return group.railOf(mate) < group.rails();
    }

    private Step send(int mate, int channel, Span span) {
        return new Step.Send(group.rank(mate), group.channel(channel), span, Step.USUAL_WINDOW * group.mostRails());
    }

    private Span share(Span data, int mate) {
        return data.part(group.railOf(mate), group.rails());
    }
}
