package org.ibtwin.sim.internal.engine;

import java.util.List;
import java.util.Objects;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.sim.internal.Violation;
import org.ibtwin.wire.Service;
import org.ibtwin.wire.internal.Syndrome;
import org.jspecify.annotations.Nullable;

/**
 * A queue pair, with the states and the transport of a real one. Its methods may be called between two slices of the
 * network, or from its own host's {@link Listener}s. Callers keep to the order of the states and to the queues' depths.
 */
public final class QueuePair extends Actor {
    public enum State {
        RESET,
        INIT,
        READY_TO_RECEIVE,
        READY_TO_SEND,
        /** It finishes what it has started, and starts nothing more. */
        SEND_QUEUE_DRAINED,
        /** An unreliable queue pair's send has failed; it still receives. */
        SEND_QUEUE_ERROR,
        ERROR
    }

    /** What befalls a queue pair outside any work request. */
    public enum Event {
        /** A WRITE is in memory. No real adapter tells, but a program that polls the buffer would see it now. */
        WRITTEN,
        PATH_MIGRATED,
        SEND_QUEUE_DRAINED,
        ACCESS_ERROR,
        INVALID_REQUEST
    }

    /** Is called on a thread of the engine, at the time when the program would know. */
    public interface Listener {
        void onCompletion(long nowPs, Completion completion);

        default void onEvent(long nowPs, Event event) {}
    }

    private static final List<Event> EVENTS = List.of(Event.values());

    final Service service;

    private final LiveNetwork network;
    private final QueuePairs adapter;
    private final int number;
    private final Listener listener;
    private final Executor executor;
    private final QueuePairSender sender = new QueuePairSender(this);
    private final Crossing<WorkRequest> posted = new Crossing<>(this, Events.POSTED);
    private final Crossing<Completion> sent = new Crossing<>(this, Events.SENT);
    private final Crossing<Completion> received = new Crossing<>(this, Events.RECEIVED);

    private State state = State.RESET;
    private AdapterPort port;
    private int pkeyIndex;
    private int qkey;
    private int peerQp;
    private int mtuBytes;
    private int rnrTimerCode;
    private @Nullable Migration migration;
    private @Nullable QueuePairResponder responder;
    private boolean isDraining;
    private boolean isDestroyed;
    private long lastEventPs = -1;

    /** How many requests that were posted before a reset have still to reach the adapter. */
    private int forgottenPosts;

    QueuePair(LiveNetwork network, AdapterPort port, Service service, Memory memory, Listener listener) {
        super(port);
        this.network = network;
        this.port = port;
        this.adapter = port.queuePairs;
        this.service = service;
        this.listener = listener;
        this.executor = new Executor(this, memory);
        this.mtuBytes = network.settings().mtuBytes();
        this.number = adapter.add(this);
        shard.enrol(this);
    }

    public int number() {
        return number;
    }

    public State state() {
        return state;
    }

    /** Returns the port of its present path. */
    public Port port() {
        return port.port;
    }

    public Migration.State migrationState() {
        return migration == null ? Migration.State.MIGRATED : migration.state();
    }

    public long retransmittedPackets() {
        return sender.retransmittedPackets();
    }

    public void init(Port on, int keyIndex, int datagramKey) {
        port = ownPort(on);
        pkeyIndex = keyIndex;
        qkey = datagramKey;
        state = State.INIT;
    }

    /** Readies a datagram queue pair. */
    public void readyToReceive() {
        state = State.READY_TO_RECEIVE;
    }

    /** Readies a connected queue pair. */
    public void readyToReceive(Address peer, int peerNumber, int firstPsn, int pathMtuBytes, int rnrTimer) {
        peerQp = peerNumber;
        mtuBytes = pathMtuBytes;
        rnrTimerCode = rnrTimer;
        migration = new Migration(pathTo(peer));
        responder = new QueuePairResponder(this, executor, migration.path(), peerQp, mtuBytes, firstPsn);
        readyToReceive();
    }

    /** Only a reliable connection heeds the retries. */
    public void readyToSend(int firstPsn, Retries retries) {
        Path path = migration == null ? datagramPath(port.lid(), 0) : migration.path();
        sender.open(path, peerQp, mtuBytes, firstPsn, retries);
        state = State.READY_TO_SEND;
    }

    public void drain() {
        state = State.SEND_QUEUE_DRAINED;
        isDraining = true;
        tellIfDrained(shard.presentPs);
    }

    /** Goes back to sending, after a drain or an unreliable queue pair's error. */
    public void resume() {
        state = State.READY_TO_SEND;
        sender.release(shard.presentPs);
    }

    /** Enters the error state, which flushes both queues. */
    public void fail() {
        enterError(shard.presentPs);
    }

    /** Forgets its peer and all its work, with no completions. */
    public void reset() {
        state = State.RESET;
        executor.forgetReceives();
        forgottenPosts = posted.size();
        sender.close(shard.presentPs);
        if (responder != null) {
            responder.replies.dropFrom(shard.presentPs, Long.MIN_VALUE);
        }
        responder = null;
        migration = null;
    }

    /** Gives up its number and its place on the host. Its listener hears no more. */
    public void destroy() {
        reset();
        adapter.remove(this);
        isDestroyed = true;
    }

    /** Loads an alternate path. It is armed once a packet shows that the peer has one too. */
    public void loadAlternate(Address address) {
        Objects.requireNonNull(migration).load(pathTo(address));
        adoptPath(shard.presentPs);
    }

    /** Changes to the alternate path now, or returns false if it is not armed. */
    public boolean migrate() {
        boolean hasMigrated = migration != null && migration.migrate();
        if (hasMigrated) {
            adoptPath(shard.presentPs);
        }
        return hasMigrated;
    }

    public void setMember(int groupLid, boolean isMember) {
        adapter.setMember(this, groupLid, isMember);
    }

    /** Posts at the program's own time, which may lie a little behind the network's. */
    public void postSend(long nowPs, WorkRequest work) {
        posted.add(Math.max(shard.presentPs, port.host.postedPs(nowPs, work.operation, work.bytes)), work);
    }

    public void postReceive(@Nullable Object context, Buffer buffer) {
        executor.post(context, buffer);
        if (state == State.ERROR) {
            executor.flush(shard.presentPs);
        }
    }

    void receive(long nowPs, int packet, AdapterPort by, Request request) {
        if (request.sender.service != service || !admits(nowPs, packet, by)) {
            return;
        }
        if (responder != null && service == Service.RC) {
            responder.receive(nowPs, packet, by);
        } else if (responder != null) {
            responder.receiveUnreliably(nowPs, packet, by, request);
        } else if (request.work.qkey != qkey) {
            by.reportViolation(nowPs, packet, Violation.Kind.Q_KEY, request.work.qkey);
        } else {
            executor.place(nowPs, packet, by, request);
        }
    }

    void receive(long nowPs, int packet, AdapterPort by, Reply reply) {
        if (sender.isReliable() && admits(nowPs, packet, by)) {
            sender.take(nowPs, packet, by.packets, reply);
        }
    }

    int notReady() {
        return Syndrome.notReady(rnrTimerCode);
    }

    /** Fails because its peer has asked for what it may not have. */
    void refuse(long nowPs, int nak) {
        tell(nowPs, nak == Syndrome.ACCESS_ERROR ? Event.ACCESS_ERROR : Event.INVALID_REQUEST);
        enterError(nowPs);
    }

    void finish(long nowPs, WorkRequest work, CompletionStatus status) {
        if (state == State.RESET) {
            return;
        }
        port.report(port.host.completedPs(nowPs, work.operation, work.bytes), sent, Completion.ofSend(work, status));
        if (status != CompletionStatus.SUCCESS && state != State.ERROR) {
            state = service == Service.RC ? State.ERROR : State.SEND_QUEUE_ERROR;
            if (state == State.ERROR) {
                executor.flush(nowPs);
            }
        }
        if (sender.holdsRequests() || state == State.SEND_QUEUE_DRAINED) {
            schedule(nowPs, Events.WAKE, 0); // The connection is in mid-step, and cannot take more just now.
        }
    }

    /** Ends a request that never started. */
    void flush(long nowPs, WorkRequest work) {
        port.report(nowPs, sent, Completion.ofSend(work, CompletionStatus.FLUSHED));
    }

    /** Changes to the alternate path now that the retries have run out, or returns false if it is not armed. */
    boolean failOver(long nowPs) {
        boolean hasMigrated = Objects.requireNonNull(migration).migrate();
        if (hasMigrated) {
            onMigrated(nowPs);
        }
        return hasMigrated;
    }

    Path datagramPath(int destinationLid, int serviceLevel) {
        return pathTo(new Address(port.port, destinationLid, serviceLevel, pkeyIndex));
    }

    void reportReceived(long seenPs, Completion completion) {
        port.report(seenPs, received, completion);
    }

    void reportWritten(long seenPs) {
        tell(seenPs, Event.WRITTEN);
    }

    @Override
    void schedule(long timePs, int kind, int argument) {
        if (!isDestroyed) {
            lastEventPs = kind == Events.TIMER ? lastEventPs : Math.max(lastEventPs, timePs);
            super.schedule(timePs, kind, argument);
        }
    }

    @Override
    boolean hasLeft() {
        return isDestroyed && lastEventPs < shard.presentPs;
    }

    @Override
    void act(long nowPs, int kind, int argument) {
        if (isDestroyed) {
            return;
        }
        shard.presentPs = nowPs;
        switch (kind) {
            case Events.POSTED -> take(nowPs, posted.remove());
            case Events.SENT -> listener.onCompletion(nowPs, sent.remove());
            case Events.RECEIVED -> listener.onCompletion(nowPs, received.remove());
            case Events.NOTICED -> listener.onEvent(nowPs, EVENTS.get(argument));
            case Events.WAKE -> {
                tellIfDrained(nowPs);
                sender.release(nowPs);
            }
            default -> throw new IllegalStateException("a queue pair got an event of kind " + kind);
        }
    }

    @Override
    long expire(long nowPs) {
        return sender.expire(nowPs);
    }

    private void take(long nowPs, WorkRequest work) {
        if (forgottenPosts > 0) {
            forgottenPosts--;
        } else {
            sender.add(nowPs, work);
        }
    }

    private boolean admits(long nowPs, int packet, AdapterPort by) {
        if (state == State.RESET || state == State.INIT || state == State.ERROR) {
            return false;
        }
        if (migration != null && migration.follow(packet, by)) {
            onMigrated(nowPs);
        }
        int key = by.packets.pkey(packet);
        if (!PKeys.match(
                key,
                migration == null
                        ? port.pkeys().at(pkeyIndex)
                        : migration.path().pkey())) {
            by.reportViolation(nowPs, packet, Violation.Kind.P_KEY, key);
            return false;
        }
        return migration == null ? by.equals(port) : migration.isFromPeer(packet, by);
    }

    private void tellIfDrained(long nowPs) {
        if (isDraining && state == State.SEND_QUEUE_DRAINED && sender.isIdle()) {
            isDraining = false;
            tell(nowPs, Event.SEND_QUEUE_DRAINED);
        }
    }

    private void onMigrated(long nowPs) {
        tell(nowPs, Event.PATH_MIGRATED);
        adoptPath(nowPs);
    }

    private void adoptPath(long nowPs) {
        Path path = Objects.requireNonNull(migration).path();
        Replies replies = Objects.requireNonNull(responder).replies;
        port = path.port();
        replies.moveTo(nowPs, path);
        replies.update(nowPs);
        sender.moveTo(nowPs, path);
    }

    private void enterError(long nowPs) {
        state = State.ERROR;
        sender.stop(nowPs);
        executor.flush(nowPs);
        sender.release(nowPs);
    }

    private void tell(long timePs, Event event) {
        schedule(timePs, Events.NOTICED, EVENTS.indexOf(event));
    }

    private Path pathTo(Address address) {
        AdapterPort from = ownPort(address.port());
        return new Path(
                from,
                from.lid(),
                address.destinationLid(),
                address.serviceLevel(),
                from.pkeys().at(address.pkeyIndex()),
                0);
    }

    private AdapterPort ownPort(Port other) {
        if (!other.node().equals(port.port.node())) {
            throw new InputException(other + " is not on the queue pair's adapter, " + port.port.node());
        }
        return network.adapter(other);
    }
}
