package org.ibtwin.sim.internal.engine;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.ibtwin.fabric.InputException;
import org.ibtwin.wire.internal.Operation;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;
import org.jspecify.annotations.Nullable;

/** The host side of a rank: it runs the workload's program, and carries messages between that and the adapter. */
final class RunningRank extends Actor implements Rank {
    final RunningJob job;
    final Tally tally;
    final AdapterPort port;

    /** The same as the first, unless it has two. */
    final AdapterPort secondPort;

    private final int index;
    private final Map<Long, Channel> channels = new HashMap<>();
    private final Crossing<RankMessage> posted = new Crossing<>(this, Events.POSTED);
    private final Crossing<RankMessage> received = new Crossing<>(this, Events.RECEIVED);
    private final Crossing<RankMessage> sent = new Crossing<>(this, Events.SENT);
    private final @Nullable Copier copier;
    private final @Nullable MpiLibrary mpi;
    private @Nullable Reducer reducer;

    private RankProgram program = RankProgram.DONE;
    private long nowPs;
    private int unfinishedMessages;
    private boolean misaddressing;

    RunningRank(int index, RunningJob job, AdapterPort port, AdapterPort secondPort, Tally tally) {
        super(port);
        if (!livesAt(secondPort)) {
            throw new InputException(port.port + " and " + secondPort.port + " are not on one host");
        }
        this.index = index;
        this.job = job;
        this.port = port;
        this.secondPort = secondPort;
        this.tally = tally;
        this.nowPs = job.startPs;
        this.copier =
                job.settings.hostLink().map(link -> new Copier(this, link)).orElse(null);
        this.mpi = job.settings.usesMpi() ? new MpiLibrary(this, port.host) : null;
        shard.enrol(this);
    }

    void start(Workload workload) {
        program = workload.start(this);
    }

    void stop(long timePs) {
        channels.values().forEach(channel -> channel.abandon(timePs));
        if (reducer != null) {
            reducer.abandon(timePs);
        }
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public long nowPs() {
        return nowPs - job.startPs;
    }

    @Override
    public double payloadGbps(long messageBytes) {
        return job.settings.payloadGbps(port.port.link().rate(), messageBytes);
    }

    @Override
    public int activeLinks() {
        return !secondPort.equals(port) && job.setup.failover().weight(1) > 0 ? 2 : 1;
    }

    @Override
    public long roundTripPs(long messageBytes) {
        int trips = mpi == null ? 1 : 2; // A rendezvous comes first.
        return trips * RankRules.roundTripPs(port.host.times(), port.delayPs, messageBytes);
    }

    @Override
    public void send(int destination, long bytes, int tag) {
        sendOn(0, destination, bytes, tag);
    }

    @Override
    public void send(int destination, long bytes, int tag, int serviceLevel) {
        post(destination, bytes, tag, RankRules.checkedLevel(serviceLevel), 0);
    }

    @Override
    public void sendOn(int connection, int destination, long bytes, int tag) {
        post(destination, bytes, tag, RankRules.ROUTED_LEVEL, connection);
    }

    @Override
    public void reduce(long bytes, int tag) {
        RankRules.checkReduce(this, bytes);
        reducer = reducer == null ? new Reducer(this, job.reductions.of(port.port)) : reducer;
        tally.countPosted(index, bytes, nowPs);
        reducer.post(nowPs, bytes, RankRules.checkedTag(tag));
    }

    @Override
    public void wakeAt(long timePs, int tag) {
        RankRules.checkWake(this, timePs);
        scheduleCounted(job.startPs + timePs, Events.WAKE, RankRules.checkedTag(tag));
    }

    @Override
    public void signal(int rank, int tag) {
        RunningRank other = job.rank(rank);
        tally.countHostEvents(1);
        shard.send(
                nowPs + SIGNAL_DELAY_PS,
                other.shard.index,
                other.unit,
                Events.of(Events.WAKE, other.slot, RankRules.checkedTag(tag)));
    }

    boolean isMisaddressing() {
        return misaddressing;
    }

    void setMisaddressing(boolean misaddresses) {
        misaddressing = misaddresses;
    }

    boolean hasSecondAddress() {
        return !secondPort.equals(port) || port.lmc() > 0;
    }

    int secondLid() {
        return secondPort.equals(port) && port.lmc() > 0 ? port.lid() + 1 : secondPort.lid();
    }

    Reducer reducer() {
        return Objects.requireNonNull(reducer);
    }

    /** Takes a message whose last packet has come in. */
    void deliver(long arrivalPs, RankMessage message, AdapterPort by) {
        // A message that was given up may still arrive, when another job has this rank's place.
        if (!message.isControl() && !job.hasEnded()) {
            tally.countHostEvents(1);
            by.report(inPlacePs(arrivalPs, message.operation, message.bytes, by), received, message);
        }
    }

    /** Returns when data whose last packet has come in are in the program's buffer. */
    long inPlacePs(long arrivalPs, Operation operation, long bytes, AdapterPort by) {
        return mpi == null
                ? by.host.receivedPs(arrivalPs, operation, bytes)
                : mpi.receivedPs(arrivalPs, bytes, by.host);
    }

    /** Returns when the adapter can start on a part of a sum that is posted now. The switches need no rendezvous. */
    long contributedPs(long bytes) {
        return port.host.postedPs(mpi == null ? nowPs : mpi.handedOverPs(nowPs, bytes), Operation.SEND, bytes);
    }

    /** Takes one of this rank's messages that has been acknowledged, or given up. */
    void finish(long timePs, RankMessage message, boolean succeeded) {
        if (mpi != null && message.isControl()) {
            mpi.finish(timePs, message, succeeded);
            return;
        }
        unfinishedMessages--;
        long seenPs = port.host.completedPs(timePs, message.operation, message.bytes);
        if (succeeded) {
            tally.countHostEvents(1);
            port.report(seenPs, sent, message);
        } else {
            scheduleCounted(seenPs, Events.FAILED, message.tag);
        }
    }

    void close(RankConnection connection) {
        channels.remove(connection.orderKey, connection);
    }

    /** Schedules an event that keeps the job running until it is handled. */
    void scheduleCounted(long timePs, int kind, int argument) {
        tally.countHostEvents(1);
        schedule(timePs, kind, argument);
    }

    @Override
    void act(long timePs, int kind, int argument) {
        nowPs = timePs;
        tally.countHostEvents(-1);
        if (job.hasEnded()) {
            return;
        }
        switch (kind) {
            case Events.POSTED -> begin(posted.remove());
            case Events.ANSWERED -> Objects.requireNonNull(mpi).proceed(nowPs);
            case Events.RECEIVED -> tellReceived(received.remove());
            case Events.SENT -> tellSent(sent.remove());
            case Events.FAILED -> {
                tally.countFailed();
                program.onFailed(argument);
            }
            case Events.WAKE -> program.onWake(argument);
            case Events.COPIED -> takeCopy(argument);
            case Events.CONTRIBUTED -> reducer().release(nowPs);
            case Events.REDUCED -> program.onReduced(reducer().finish(nowPs));
            default -> throw new IllegalStateException("a rank got an event of kind " + kind);
        }
    }

    @Override
    long expire(long timePs) {
        if (job.hasEnded()) {
            return Calendar.NEVER;
        }
        long nextPs = reducer == null ? Calendar.NEVER : reducer.expire(timePs);
        for (Iterator<Channel> all = channels.values().iterator(); all.hasNext(); ) {
            Channel channel = all.next();
            nextPs = channel.isSpent(timePs) ? nextPs : Math.min(nextPs, channel.expire(timePs));
            if (channel.isSpent(timePs)) {
                all.remove();
            }
        }
        return nextPs;
    }

    private void post(int destination, long bytes, int tag, int serviceLevel, int connection) {
        RankRules.checkSend(this, job.rankCount(), destination, bytes);
        long key = RankRules.orderKey(destination, serviceLevel, connection);
        RankMessage message = new RankMessage(
                this, job.rank(destination), bytes, RankRules.checkedTag(tag), serviceLevel, key, nowPs);
        tally.countPosted(index, bytes, nowPs);
        if (copier != null && livesAt(message.receiver.port)) {
            copier.post(message);
        } else if (unfinishedMessages == job.setup.sendQueueDepth()) {
            scheduleCounted(port.host.completedPs(nowPs, message.operation, 0), Events.FAILED, tag);
        } else {
            unfinishedMessages++;
            tally.countHostEvents(1);
            posted.add(
                    mpi == null ? port.host.postedPs(nowPs, message.operation, bytes) : mpi.postedPs(nowPs, bytes),
                    message);
        }
    }

    private void takeCopy(int connection) {
        RankMessage message = Objects.requireNonNull(copier).takeIfDue(nowPs, connection);
        if (message != null) {
            tally.countCopied(message.bytes);
            message.receiver.nowPs = nowPs;
            message.receiver.tellReceived(message);
            tellSent(message);
        }
    }

    private void begin(RankMessage message) {
        if (mpi == null) {
            dispatch(message);
        } else {
            mpi.start(message);
        }
    }

    /** A channel that has failed is replaced, as if the program had connected again at once. */
    void dispatch(RankMessage message) {
        Channel channel = channels.get(message.orderKey);
        if (channel == null || channel.isSpent(nowPs)) {
            channel = job.open(nowPs, message);
            channels.put(message.orderKey, channel);
        }
        channel.post(nowPs, message);
    }

    private void tellReceived(RankMessage message) {
        tally.countReceived(message.sender.index, message.bytes, message.postedPs, nowPs);
        program.onReceived(message.sender.index, message.tag);
    }

    private void tellSent(RankMessage message) {
        tally.countAcknowledged();
        program.onSent(message.tag);
    }
}
