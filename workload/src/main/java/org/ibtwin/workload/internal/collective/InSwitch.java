package org.ibtwin.workload.internal.collective;

import java.util.List;
import java.util.function.Function;

/** An AllReduce that the switches do, for a group of all the ranks of a job. Each rail sums one of the {@link RailShares}. */
record InSwitch(Group group, Chunking chunking) {
    /** The host's link, the switches, and the link again. */
    private static final int HOPS = 3;

    Step allReduce(int member, Span buffer) {
        if (!group.sharesHosts()) {
            return chunking.chunkBytes().isPresent()
                    ? inChunks(buffer)
                    : Step.sequence(toSwitches(buffer), fromSwitches(buffer));
        }
        int rails = group.rails();
        long chunks = chunking.inStages(Math.ceilDiv(buffer.bytes(), rails), HOPS);
        // The switches need the same size from all.
        Span padded = Span.of(Math.ceilDiv(buffer.bytes(), chunks * rails) * chunks * rails);
        // Stages that took turns would wait for the host's link once for each chunk.
        List<Function<Span, Step>> stages = stages(new RailShares(group, member));
        return Step.together(
                stages.size(),
                stage -> new Step.Sequence(chunks, chunk -> stages.get(stage).apply(padded.part(chunk, chunks))));
    }

    /** Returns how many times the buffer all ranks together receive. */
    static double buffersMoved(Group group) {
        return 2.0 * group.size() - group.hosts();
    }

    private Step inChunks(Span buffer) {
        long chunks = chunking.inStages(buffer.bytes(), HOPS);
        return Step.together(
                new Step.Sequence(chunks, chunk -> toSwitches(buffer.part(chunk, chunks))),
                new Step.Sequence(chunks, chunk -> fromSwitches(buffer.part(chunk, chunks))));
    }

    private List<Function<Span, Step>> stages(RailShares shares) {
        if (!shares.carries()) {
            return List.of(shares::deal, shares::collect);
        }
        return List.of(
                shares::deal,
                chunk -> Step.sequence(shares.addUp(chunk), toSwitches(shares.ownOf(chunk))),
                chunk -> Step.sequence(fromSwitches(shares.ownOf(chunk)), shares.passOn(chunk)),
                shares::collect);
    }

    private Step toSwitches(Span part) {
        return Step.send(Step.SWITCHES, group.channel(0), part);
    }

    private Step fromSwitches(Span sum) {
        return Step.receive(Step.SWITCHES, group.channel(0), sum);
    }
}
