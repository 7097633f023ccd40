package org.ibtwin.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.ibtwin.workload.internal.collective.Performer;
import org.ibtwin.workload.internal.collective.Span;
import org.ibtwin.workload.internal.collective.Step;

/**
 * Runs scripts with symbols for data, over links of uneven speed. Each byte of a buffer is the set of ranks whose
 * contribution it holds, as a bit mask.
 */
final class Bookkeeper implements Workload {
    private static final int PADDING_BYTES = 128;

    private record Route(int source, int destination, int channel) {}

    private record Payload(Span span, LongBuffer symbols) {}

    final long[][] buffers;
    final List<IdealNetwork.Post> posts;

    private final List<List<Integer>> reductionGroups;
    private final Function<Rank, Step> script;
    private final Map<Route, Deque<Payload>> underWay = new HashMap<>();
    private final Map<Span, long[]> sumsInSwitches = new HashMap<>();
    private final List<RankProgram> programs = new ArrayList<>();

    Bookkeeper(int ranks, int bytes, long seed, List<List<Integer>> reductionGroups, Function<Rank, Step> script) {
        this.reductionGroups = reductionGroups;
        this.script = script;
        this.buffers = new long[ranks][bytes + PADDING_BYTES];
        for (int rank = 0; rank < ranks; rank++) {
            Arrays.fill(buffers[rank], 1L << rank);
        }
        long[] delaysPs =
                new SplittableRandom(seed).longs((long) ranks * ranks, 1, 1000).toArray();
        this.posts = IdealNetwork.play(this, (from, to) -> delaysPs[(int) (from * ranks + to)]);
        assertThat(programs).allMatch(Performer::isDone, "has ended");
        assertThat(underWay.values()).allMatch(Deque::isEmpty, "was received");
        Arrays.setAll(buffers, rank -> Arrays.copyOf(buffers[rank], bytes));
    }

    @Override
    public int ranks() {
        return buffers.length;
    }

    @Override
    public List<List<Integer>> reductionGroups() {
        return reductionGroups;
    }

    @Override
    public RankProgram start(Rank rank) {
        programs.add(Performer.start(rank, withData(rank.index(), script.apply(rank))));
        return programs.getLast();
    }

    private Step withData(int rank, Step step) {
        return switch (step) {
            case Step.Send send -> Step.sequence(effect(() -> pack(rank, send)), send);
            case Step.Receive receive -> Step.sequence(receive, effect(() -> unpack(rank, receive)));
            case Step.Sequence sequence ->
                new Step.Sequence(
                        sequence.length(),
                        index -> withData(rank, sequence.step().apply(index)));
            case Step.Together together ->
                new Step.Together(together.steps().stream()
                        .map(each -> withData(rank, each))
                        .toList());
            case Step.Compute _, Step.Signal _ -> step;
        };
    }

    private static Step effect(Runnable action) {
        return new Step.Sequence(1, _ -> {
            action.run();
            return Step.NOTHING;
        });
    }

    private void pack(int rank, Step.Send send) {
        int from = (int) send.span().offset();
        long[] symbols =
                Arrays.copyOfRange(buffers[rank], from, from + (int) send.span().bytes());
        if (send.peer() == Step.SWITCHES) {
            long[] sum = sumsInSwitches.computeIfAbsent(send.span(), _ -> new long[symbols.length]);
            Arrays.setAll(sum, i -> add(sum[i], symbols[i]));
            return;
        }
        underWay.computeIfAbsent(new Route(rank, send.peer(), send.channel()), _ -> new ArrayDeque<>())
                .add(new Payload(send.span(), LongBuffer.wrap(symbols)));
    }

    private void unpack(int rank, Step.Receive receive) {
        Payload payload = receive.peer() == Step.SWITCHES
                ? new Payload(receive.span(), LongBuffer.wrap(sumsInSwitches.get(receive.span())))
                : underWay.get(new Route(receive.peer(), rank, receive.channel()))
                        .remove();
        if (!payload.span().equals(receive.span())) {
            throw new AssertionError(receive + " got " + payload.span());
        }
        for (int i = 0; i < payload.symbols().limit(); i++) {
            int at = (int) receive.span().offset() + i;
            buffers[rank][at] = add(
                    receive.adds() ? buffers[rank][at] : 0, payload.symbols().get(i));
        }
    }

    private static long add(long symbols, long others) {
        if ((symbols & others) != 0) {
            throw new AssertionError("a contribution is added twice");
        }
        return symbols | others;
    }
}
