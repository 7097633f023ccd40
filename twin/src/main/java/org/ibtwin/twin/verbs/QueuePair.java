package org.ibtwin.twin.verbs;

import java.util.List;
import org.ibtwin.wire.Service;

/**
 * A send queue and a receive queue, as {@code ibv_qp}. Each change of state has a method of its own; {@link #connect}
 * and {@link #activate} make the usual ones in a row. A verb that the state forbids draws a {@link VerbsException}.
 */
public final class QueuePair implements AutoCloseable {
    public enum State {
        RESET,
        /** Receives may be posted, but nothing arrives. */
        INIT,
        READY_TO_RECEIVE,
        READY_TO_SEND,
        /** It finishes the sends that it has started, and holds back the others. */
        SEND_QUEUE_DRAINED,
        /** A send of an unreliable queue pair has failed. It flushes the others, and still receives. */
        SEND_QUEUE_ERROR,
        /** It flushes all requests, also those that are posted now. */
        ERROR
    }

    public enum MigrationState {
        /** There is no alternate path. */
        MIGRATED,
        /** One is loaded, and no packet has yet shown that the peer has one too. */
        REARM,
        /** When its retries run out, it changes to the alternate path. */
        ARMED
    }

    final ProtectionDomain domain;
    final GuardedMemory memory;

    private final Cluster cluster;
    private final Service service;
    private final QueuePairAttributes attributes;
    private final WorkQueue sends;
    private final WorkQueue receives;
    private final WorkRequests requests = new WorkRequests(this);
    private final org.ibtwin.sim.internal.engine.QueuePair transport;
    private int pkeyIndex;
    private boolean isClosed;

    QueuePair(
            ProtectionDomain domain,
            Service service,
            CompletionQueue ofSends,
            CompletionQueue ofReceives,
            QueuePairAttributes attributes) {
        this.domain = domain;
        this.cluster = domain.device.cluster;
        this.service = service;
        this.attributes = attributes;
        memory = new GuardedMemory(this, attributes.access());
        sends = new WorkQueue(this, "send", attributes.sendDepth(), ofSends);
        receives = new WorkQueue(this, "receive", attributes.receiveDepth(), ofReceives);
        transport = cluster.testbed
                .network()
                .createQueuePair(domain.device.port().port(), service, memory, new Reporter(this));
        ofSends.users.add(this);
        ofReceives.users.add(this);
    }

    public int number() {
        return transport.number();
    }

    public Service service() {
        return service;
    }

    /** Returns the port that it uses now. */
    public DevicePort port() {
        return domain.device.port(transport.port().number());
    }

    public int qkey() {
        return attributes.qkey();
    }

    public State state() {
        return State.valueOf(transport.state().name());
    }

    public MigrationState migrationState() {
        return MigrationState.valueOf(transport.migrationState().name());
    }

    /** Returns how many requests' packets it has sent more than once. */
    public long retransmittedPackets() {
        return transport.retransmittedPackets();
    }

    /** Takes both ends of a connection from RESET, or from INIT on the ports chosen there, to READY_TO_SEND. */
    public void connect(QueuePair peer) {
        if (service == Service.UD || peer.service != service || equals(peer) || !peer.cluster.equals(cluster)) {
            throw new VerbsException(this + " cannot be connected to " + peer);
        }
        List<QueuePair> ends = List.of(this, peer);
        ends.forEach(end -> end.require("be connected", State.RESET, State.INIT));
        ends.forEach(QueuePair::initUnlessDone);
        AddressHandle out = port().addressOf(peer.port());
        AddressHandle back = peer.port().addressOf(port());
        readyToReceive(out, peer.number(), 0);
        peer.readyToReceive(back, number(), 0);
        ends.forEach(end -> end.readyToSend(0));
    }

    /** Takes a datagram queue pair from RESET, or from INIT on the port chosen there, to READY_TO_SEND. */
    public void activate() {
        requireDatagrams(true);
        initUnlessDone();
        readyToReceive();
        readyToSend(0);
    }

    public void init(DevicePort on) {
        require("go to INIT", State.RESET, State.INIT);
        domain.device.requireOwn(on.device, "the port");
        pkeyIndex = attributes.pkeyIndexAt(on);
        transport.init(on.port(), pkeyIndex, attributes.qkey());
    }

    /** Readies a datagram queue pair. */
    public void readyToReceive() {
        requireDatagrams(true);
        require("go to READY_TO_RECEIVE", State.INIT);
        transport.readyToReceive();
    }

    /** Readies one end of a connection for a peer that will start with this sequence number. */
    public void readyToReceive(AddressHandle path, int peerNumber, int firstPsn) {
        requireDatagrams(false);
        require("go to READY_TO_RECEIVE", State.INIT);
        if (!path.port().equals(port())) {
            throw new VerbsException(this + " is on " + port() + ", but the address is for " + path.port());
        }
        transport.readyToReceive(
                path.toEngine(pkeyIndex),
                Ranges.require("a queue pair's number", peerNumber, 0, Ranges.MAX_24_BITS),
                Ranges.require("a sequence number", firstPsn, 0, Ranges.MAX_24_BITS),
                attributes.mtuBytes(cluster.settings()),
                attributes.rnrTimerCode());
    }

    public void readyToSend(int firstPsn) {
        require("go to READY_TO_SEND", State.READY_TO_RECEIVE);
        Ranges.require("a sequence number", firstPsn, 0, Ranges.MAX_24_BITS);
        transport.readyToSend(firstPsn, attributes.retries(cluster.settings()));
    }

    /** Goes to SEND_QUEUE_DRAINED. An event tells when the sends under way are done. */
    public void drain() {
        require("be drained", State.READY_TO_SEND);
        transport.drain();
    }

    /** Goes back to READY_TO_SEND. */
    public void resume() {
        require("resume", State.SEND_QUEUE_DRAINED, State.SEND_QUEUE_ERROR);
        transport.resume();
    }

    /** Goes to ERROR, from any state. */
    public void fail() {
        requireOpen();
        transport.fail();
    }

    /** Goes to RESET, from any state. It forgets its peer, its requests, and those completions that nobody has taken. */
    public void reset() {
        requireOpen();
        transport.reset();
        sends.reset();
        receives.reset();
    }

    /** Loads an alternate path, also anew after a migration. Once both ends have one, the next packets arm them. */
    public void loadAlternatePath(AddressHandle path) {
        requireDatagrams(false);
        require("load a path", State.READY_TO_RECEIVE, State.READY_TO_SEND, State.SEND_QUEUE_DRAINED);
        domain.device.requireOwn(path.port().device, "the address");
        transport.loadAlternate(path.toEngine(attributes.pkeyIndexAt(path.port())));
    }

    /** Changes to the alternate path now. The peer follows when the first packet comes by it. */
    public void migrate() {
        require("migrate", State.READY_TO_SEND, State.SEND_QUEUE_DRAINED);
        if (!transport.migrate()) {
            throw new VerbsException(this + " cannot migrate, since it is " + migrationState() + " and not ARMED");
        }
    }

    /**
     * Has the port join a multicast group, such as {@code ff12::1}, and attaches this queue pair. The first member
     * gives the group its partition and Q_Key. Time passes until the subnet manager has set up the switches.
     */
    public MulticastGroup join(String gid) {
        requireDatagrams(true);
        forbid("join a group", State.RESET);
        MulticastGroup group = port().memberships.join(this, gid, port().partitionKeyAt(pkeyIndex), qkey());
        transport.setMember(group.lid(), true);
        return group;
    }

    /** Detaches it. If it was the port's last member, time passes until the subnet manager has heard of that. */
    public void leave(MulticastGroup group) {
        transport.setMember(group.lid(), false);
        port().memberships.leave(this, group);
    }

    /** Posts to the send queue. No time passes. */
    public void post(SendRequest request) {
        forbid("send", State.RESET, State.INIT, State.READY_TO_RECEIVE);
        requests.requireSuitable(request);
        WorkQueue.Ticket ticket = sends.admit(request.id, request.kind, request.isSignaled);
        transport.postSend(cluster.nowPs(), requests.of(request, ticket));
    }

    /** Posts to the receive queue. A datagram needs 40 bytes for a GRH before its payload. */
    public void postReceive(long id, Segment... into) {
        forbid("take receives", State.RESET);
        ScatterList buffer = new ScatterList(domain, List.of(into));
        transport.postReceive(receives.admit(id, Completion.Kind.RECEIVE, true), buffer);
    }

    /** Destroys it, as {@link #reset} would and for good. Time passes if it has groups to {@linkplain #leave leave}. */
    @Override
    public void close() {
        if (isClosed) {
            return;
        }
        reset();
        transport.destroy();
        isClosed = true;
        sends.completions.users.remove(this);
        receives.completions.users.remove(this);
        if (!cluster.isClosed()) {
            domain.device.ports().forEach(port -> port.memberships.leaveAll(this));
        }
    }

    @Override
    public String toString() {
        return service + " queue pair 0x" + Integer.toHexString(number()) + " of " + domain.device;
    }

    int pkeyIndex() {
        return pkeyIndex;
    }

    private void initUnlessDone() {
        if (state() == State.RESET) {
            init(port());
        }
    }

    private void requireDatagrams(boolean wanted) {
        if ((service == Service.UD) != wanted) {
            throw new VerbsException(this + (wanted ? " is for a connection" : " is for datagrams, and has no path"));
        }
    }

    private void requireOpen() {
        if (isClosed) {
            throw new VerbsException(this + " is closed");
        }
    }

    private void require(String verb, State... allowed) {
        requireOpen();
        if (!List.of(allowed).contains(state())) {
            throw new VerbsException(this + " cannot " + verb + " in the state " + state());
        }
    }

    private void forbid(String verb, State... forbidden) {
        if (List.of(forbidden).contains(state())) {
            require(verb);
        }
    }
}
