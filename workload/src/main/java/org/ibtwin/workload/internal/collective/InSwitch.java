package org.ibtwin.workload.internal.collective;

import java.util.List;
import java.util.function.BiFunction;

/**
 * An AllReduce that the switches do, for a group of all the ranks of a job. Each host first adds up its own ranks'
 * data and deals the sum out to the rails that all hosts have, so that an adapter carries only its share.
 */
record InSwitch(Group group, Chunking chunking) {
    /** The host's link, the switches, and the link again. */
    private static final int HOPS = 3;

    Step allReduce(int member, Span buffer) {
        int rails = group.rails();
        int channel = group.channel(0);
        if (!group.sharesHosts()) {
            return Step.sequence(
                    Step.send(Step.SWITCHES, channel, buffer), Step.receive(Step.SWITCHES, channel, buffer));
        }
        long chunks = chunking.inStages(Math.ceilDiv(buffer.bytes(), rails), HOPS);
        // The switches need the same size from all.
        Span padded = Span.of(Math.ceilDiv(buffer.bytes(), chunks * rails) * chunks * rails);
        // Stages that took turns would wait for the host's link once for each chunk.
        List<BiFunction<Integer, Span, Step>> stages = List.of(this::deal, this::sendSum, this::passOn, this::collect);
        return Step.together(
                stages.size(),
                stage -> new Step.Sequence(
                        chunks, chunk -> stages.get(stage).apply(member, padded.part(chunk, chunks))));
    }

    /** Returns how many times the buffer all ranks together receive. */
    static double buffersMoved(Group group) {
        return 2.0 * group.size() - group.hosts();
    }

    private Step deal(int member, Span chunk) {
        return group.withMates(
                member, 1, mate -> carries(mate) ? toMate(mate, group.channel(1), share(chunk, mate)) : Step.NOTHING);
    }

    private Step sendSum(int member, Span chunk) {
        if (!carries(member)) {
            return Step.NOTHING;
        }
        return Step.sequence(
                group.withMates(member, -1, mate -> Step.add(group.rank(mate), group.channel(1), share(chunk, member))),
                Step.send(Step.SWITCHES, group.channel(0), share(chunk, member)));
    }

    private Step passOn(int member, Span chunk) {
        if (!carries(member)) {
            return Step.NOTHING;
        }
        return Step.sequence(
                Step.receive(Step.SWITCHES, group.channel(0), share(chunk, member)),
                group.withMates(member, 1, mate -> toMate(mate, group.channel(2), share(chunk, member))));
    }

    private Step collect(int member, Span chunk) {
        return group.withMates(
                member,
                -1,
                mate -> carries(mate)
                        ? Step.receive(group.rank(mate), group.channel(2), share(chunk, mate))
                        : Step.NOTHING);
    }

    private boolean carries(int member) {
        return group.railOf(member) < group.rails();
    }

    private Step toMate(int mate, int channel, Span span) {
        return new Step.Send(group.rank(mate), channel, span, Step.USUAL_WINDOW * group.mostRails());
    }

    private Span share(Span chunk, int member) {
        return chunk.part(group.railOf(member), group.rails());
    }
}
