package org.ibtwin.sim.internal.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/**
 * The host side of a rank: it runs the workload's program, and carries messages between that and the adapter.
 *
 * <p>Each crossing takes the same host latency, so messages cross in order, and an event need not say which is due.
 */
final class RunningRank implements Rank {
    final Requester requester;

    private final int index;
    private final RunningJob job;
    private final AdapterPort adapter;
    private final Blueprint blueprint;
    private final Tally tally;
    private final long hostLatencyPs;

    private final Deque<Message> posted = new ArrayDeque<>(1);
    private final Deque<Message> received = new ArrayDeque<>(1);
    private final Deque<Message> sent = new ArrayDeque<>(1);
    private RankProgram program = RankProgram.DONE;
    private long nowPs;

    RunningRank(int index, RunningJob job, Blueprint blueprint) {
        this.index = index;
        this.job = job;
        this.adapter = job.adapters().get(index);
        this.blueprint = blueprint;
        this.tally = adapter.shard.tally;
        this.hostLatencyPs = blueprint.settings().hostLatencyPs();
        this.nowPs = job.startPs();
        this.requester = new Requester(this, adapter, destination -> job.connect(index, destination));
    }

    void start(Workload workload) {
        adapter.attach(this);
        program = workload.start(this);
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public long nowPs() {
        return nowPs - job.startPs();
    }

    @Override
    public double payloadGbps(long messageBytes) {
        return blueprint.settings().payloadGbps(adapter.port.link().rate(), messageBytes);
    }

    @Override
    public void send(int destination, long bytes, int tag) {
        if (destination == index
                || destination < 0
                || destination >= job.adapters().size()
                || bytes < 0) {
            throw new IllegalArgumentException(
                    "rank " + index + " cannot send " + bytes + " bytes to rank " + destination);
        }
        tally.countPosted(index, nowPs);
        cross(nowPs, posted, requester.connectionTo(destination).post(bytes, tag, nowPs), Events.POSTED);
    }

    @Override
    public void wakeAt(long timePs, int tag) {
        if (timePs < nowPs() || timePs > MAX_TIME_PS) {
            throw new IllegalArgumentException("rank " + index + " cannot wake at " + timePs + " ps");
        }
        tally.countHostEvents(1);
        adapter.schedule(job.startPs() + timePs, Events.WAKE, checked(tag));
    }

    @Override
    public void signal(int rank, int tag) {
        Site site = blueprint.site(job.adapters().get(rank).port);
        long event = Events.of(Events.WAKE, site.slot(), checked(tag));
        tally.countHostEvents(1);
        adapter.shard.send(nowPs + SIGNAL_DELAY_PS, site.shard(), site.unit(), event);
    }

    /** Takes a message whose last packet has come in. */
    void deliver(long arrivalPs, Message message) {
        cross(arrivalPs, received, message, Events.RECEIVED);
    }

    /** Takes one of this rank's messages that has been acknowledged. */
    void complete(long arrivalPs, Message message) {
        cross(arrivalPs, sent, message, Events.SENT);
    }

    void handle(long timePs, int kind, int argument) {
        nowPs = timePs;
        tally.countHostEvents(-1);
        switch (kind) {
            case Events.POSTED -> requester.send(nowPs, posted.remove());
            case Events.RECEIVED -> {
                Message message = received.remove();
                tally.countReceived(message, nowPs);
                program.onReceived(message.connection.sourceRank, message.tag);
            }
            case Events.SENT -> {
                tally.countAcknowledged();
                program.onSent(sent.remove().tag);
            }
            case Events.WAKE -> program.onWake(argument);
            default -> throw new IllegalStateException("a rank got an event of kind " + kind);
        }
    }

    private void cross(long startPs, Deque<Message> queue, Message message, int kind) {
        queue.add(message);
        tally.countHostEvents(1);
        adapter.schedule(startPs + hostLatencyPs, kind, 0);
    }

    private static int checked(int tag) {
        if (tag < 0 || tag > MAX_TAG) {
            throw new IllegalArgumentException("a tag is 0 to " + MAX_TAG + ", not " + tag);
        }
        return tag;
    }
}
