package org.ibtwin.workload.internal.collective;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.jspecify.annotations.Nullable;

/** Runs one rank's {@link Step}. Each channel has its own tag and, as in NCCL, its own connections. */
public final class Performer implements RankProgram {
    /** Timers have the tags below this. Those above name a signal's source and channel. */
    private static final int FIRST_SIGNAL_TAG = Rank.MAX_TAG / 2 + 1;

    /** So many leave room in a tag for more ranks than a subnet has LIDs. */
    private static final int SIGNAL_CHANNELS = 1 << 10;

    private final Rank rank;
    private final Deque<Strand> runnable = new ArrayDeque<>(1);
    private final Map<Integer, Strand> computing = new HashMap<>();
    private @Nullable Channel[] channels = {};
    private int nextTimer;
    private boolean isDone;

    private static final class Channel {
        final EarlyMessages early = new EarlyMessages();
        int unacknowledged;
        int awaitedPeer;

        @Nullable
        Strand receiver;

        @Nullable
        Strand sender;
    }

    private Performer(Rank rank) {
        this.rank = rank;
    }

    public static RankProgram start(Rank rank, Step script) {
        Performer performer = new Performer(rank);
        performer.resume(new Strand(script, null));
        return performer;
    }

    /** Tells whether a program is a performer that has come to the end of its script. */
    public static boolean isDone(RankProgram program) {
        return program instanceof Performer performer && performer.isDone;
    }

    @Override
    public void onSent(int tag) {
        Channel channel = channel(tag);
        Strand sender = channel.sender;
        channel.unacknowledged--;
        channel.sender = null;
        resume(sender);
    }

    @Override
    public void onReceived(int source, int tag) {
        resume(arrive(source, channel(tag)));
    }

    @Override
    public void onReduced(int tag) {
        onSent(tag);
        onReceived(Step.SWITCHES, tag);
    }

    @Override
    public void onWake(int tag) {
        if (tag < FIRST_SIGNAL_TAG) {
            resume(computing.remove(tag));
        } else {
            onReceived((tag - FIRST_SIGNAL_TAG) / SIGNAL_CHANNELS, tag % SIGNAL_CHANNELS);
        }
    }

    private void resume(@Nullable Strand first) {
        for (Strand strand = first; strand != null; strand = runnable.poll()) {
            advance(strand);
        }
    }

    private void advance(Strand strand) {
        for (Step step = strand.next(); step != null; step = strand.next()) {
            if (!perform(step, strand)) {
                return;
            }
        }
        isDone = strand.isFirst();
        makeRunnable(strand.end());
    }

    /** Tells whether the strand can go on at once. A switch on types would have each process generate a class. */
    private boolean perform(Step step, Strand strand) {
        if (step instanceof Step.Send send) {
            return send(send, strand);
        }
        if (step instanceof Step.Receive receive) {
            return receive(receive, strand);
        }
        if (step instanceof Step.Sequence sequence) {
            strand.enter(sequence);
            return true;
        }
        if (step instanceof Step.Together together) {
            runnable.addAll(strand.fork(together.steps()));
            return together.steps().isEmpty();
        }
        if (step instanceof Step.Signal signal) {
            int channel = Objects.checkIndex(signal.channel(), SIGNAL_CHANNELS);
            rank.signal(signal.peer(), FIRST_SIGNAL_TAG + rank.index() * SIGNAL_CHANNELS + channel);
            return true;
        }
        nextTimer = (nextTimer + 1) % FIRST_SIGNAL_TAG;
        computing.put(nextTimer, strand);
        rank.wakeAt(rank.nowPs() + ((Step.Compute) step).durationPs(), nextTimer);
        return false;
    }

    private boolean send(Step.Send send, Strand strand) {
        Channel channel = channel(send.channel());
        if (send.peer() == rank.index()) {
            makeRunnable(arrive(send.peer(), channel));
            return true;
        }
        if (channel.unacknowledged >= send.window()) {
            requireVacant(channel.sender);
            channel.sender = strand;
            strand.putBack(send);
            return false;
        }
        channel.unacknowledged++;
        if (send.peer() == Step.SWITCHES) {
            rank.reduce(send.span().bytes(), send.channel());
        } else {
            rank.sendOn(send.channel(), send.peer(), send.span().bytes(), send.channel());
        }
        return true;
    }

    private boolean receive(Step.Receive receive, Strand strand) {
        Channel channel = channel(receive.channel());
        if (channel.early.take(receive.peer())) {
            return true;
        }
        requireVacant(channel.receiver);
        channel.receiver = strand;
        channel.awaitedPeer = receive.peer();
        return false;
    }

    /** Returns the strand that was waiting for this message, if one was. */
    private static @Nullable Strand arrive(int source, Channel channel) {
        Strand receiver = channel.receiver;
        if (receiver == null || channel.awaitedPeer != source) {
            channel.early.add(source);
            return null;
        }
        channel.receiver = null;
        return receiver;
    }

    private void makeRunnable(@Nullable Strand strand) {
        if (strand != null) {
            runnable.add(strand);
        }
    }

    private Channel channel(int number) {
        if (number >= channels.length) {
            channels = Arrays.copyOf(channels, number + 1);
        }
        Channel channel = channels[number];
        if (channel == null) {
            channel = new Channel();
            channels[number] = channel;
        }
        return channel;
    }

    private void requireVacant(@Nullable Strand waiting) {
        if (waiting != null) {
            throw new IllegalStateException("two steps of rank " + rank.index() + " wait on one channel");
        }
    }
}
