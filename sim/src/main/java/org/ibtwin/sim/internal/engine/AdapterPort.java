package org.ibtwin.sim.internal.engine;

import java.util.Comparator;
import java.util.Objects;
import java.util.PriorityQueue;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.TrafficTables;
import org.ibtwin.sim.internal.Violation;
import org.ibtwin.sim.internal.host.HostInterface;
import org.ibtwin.sim.internal.host.HostLinkEnd;
import org.jspecify.annotations.Nullable;

/** A port of anything but a switch. It holds the fabric up only if its host is slower than its link. */
final class AdapterPort extends LinkPort {
    private record Pause(long endPs, long order, Source source) {}

    final HostInterface host;
    final QueuePairs queuePairs;

    private final SendQueue firstQueue;

    /** Those of the other lanes, by lane, and made on first use. */
    private final @Nullable SendQueue[] queues;

    private @Nullable PriorityQueue<Pause> pauses;
    private long pauseCount;
    private @Nullable Coalescer coalescer;
    private @Nullable HostLinkEnd hostLinkEnd;

    private int lid;
    private int lmc;
    private int knownLid;
    private int knownLmc;
    private @Nullable PKeys pkeys;
    private @Nullable TrafficTables tables;

    AdapterPort(Port port, QueuePairs queuePairs, Blueprint blueprint) {
        super(port, blueprint);
        this.queuePairs = queuePairs;
        this.firstQueue = new SendQueue(packets, 0);
        this.host = blueprint.newHost(port);
        this.queues = new SendQueue[blueprint.lanes()];
    }

    /** Returns the LID by which its peers know it, even while it has no power. */
    int lid() {
        return knownLid;
    }

    int lmc() {
        return knownLmc;
    }

    HostLinkEnd hostLinkEnd() {
        hostLinkEnd = hostLinkEnd == null ? new HostLinkEnd() : hostLinkEnd;
        return hostLinkEnd;
    }

    PKeys pkeys() {
        return Objects.requireNonNull(pkeys);
    }

    /** Has a source wait for its turn if it has a packet to send, and not otherwise. */
    void update(long nowPs, Source source) {
        if (source.queue == null && source.isReady()) {
            SendQueue queue = queueFor(source.path.serviceLevel());
            queue.add(source);
            request(nowPs, queue.lane);
        } else if (!source.isReady()) {
            withdraw(nowPs, source);
        }
    }

    void withdraw(long nowPs, Source source) {
        SendQueue queue = source.queue;
        if (queue != null) {
            queue.withdraw(source);
            reconsider(nowPs, queue.lane, !queue.isEmpty());
        }
    }

    void resumeAt(long timePs, Source source) {
        if (pauses == null) {
            pauses = new PriorityQueue<>(Comparator.comparingLong(Pause::endPs).thenComparingLong(Pause::order));
        }
        pauses.add(new Pause(timePs, pauseCount++, source));
        shard.schedule(timePs, unit, Events.of(Events.RESUME, slot, 0));
    }

    /** Passes a completion that is in memory at this time on to its program. */
    <T> void report(long writtenPs, Crossing<T> toProgram, T completion) {
        if (host.times().coalesces()) {
            coalescer = coalescer == null ? new Coalescer(this) : coalescer;
            coalescer.hold(writtenPs, seenPs -> toProgram.add(seenPs, completion));
        } else {
            toProgram.add(writtenPs, completion);
        }
    }

    /** Sends an ACK or its like, ahead of all data. */
    void answer(long nowPs, int packet) {
        SendQueue queue = queueFor(packets.serviceLevel(packet));
        queue.addAnswer(packet);
        request(nowPs, queue.lane);
    }

    void reportViolation(long nowPs, int packet, Violation.Kind kind, int key) {
        reportViolation(nowPs, packet, kind, key, Objects.requireNonNull(tables));
    }

    @Override
    long touch() {
        return super.touch() + firstQueue.lane + host.touch() + lid;
    }

    /** Returns what sends next on the first lane. */
    @Nullable
    Source nextSource() {
        return firstQueue.nextSource();
    }

    @Override
    void adopt(long nowPs, Subnet subnet) {
        lid = subnet.lid(port);
        lmc = subnet.lmc(port);
        knownLid = subnet.knownLid(port);
        knownLmc = subnet.knownLmc(port);
        tables = subnet.trafficTables();
        pkeys = tables.pkeys(port);
    }

    @Override
    int nextWireBytes(int lane) {
        return queue(lane).nextWireBytes();
    }

    @Override
    boolean sendNext(long nowPs, int lane) {
        SendQueue queue = queue(lane);
        int packet = queue.remove(nowPs);
        int wireBytes = packets.wireBytes(packet);
        int packetsBefore = packets.cargo(packet).packetsBefore(packets.psn(packet));
        long fetchedPs = host.fetchedPs(nowPs, packetsBefore, packets.payloadBytes(packet));
        if (isActive() && laneFor(0, packets.serviceLevel(packet)) != NO_LANE) {
            transmit(nowPs, packet, lane, wireBytes);
        } else {
            history().discardedPackets++;
            packets.free(packet);
            holdUntil(nowPs + serialisationPs(wireBytes));
        }
        holdUntil(fetchedPs);
        return !queue.isEmpty();
    }

    @Override
    void visitFlows(int lane, FlowVisitor visitor) {
        queue(lane).visitFlows(visitor);
    }

    @Override
    void receive(long nowPs, int packet) {
        if (!admits(nowPs, packet)) {
            drop(nowPs, packet);
            return;
        }
        returnCredit(
                nowPs,
                host.storedPs(nowPs, packets.payloadBytes(packet)),
                packets.lane(packet),
                packets.wireBytes(packet));
        if (!packets.cargo(packet).arrive(nowPs, packet, this)) {
            history().rejectedPackets++;
        }
        packets.free(packet);
    }

    @Override
    void handleOwn(long nowPs, int kind, int argument) {
        Objects.requireNonNull(pauses).remove().source().resume(nowPs);
    }

    private boolean admits(long nowPs, int packet) {
        int destinationLid = packets.destinationLid(packet);
        if (packets.has(packet, Packets.DAMAGED | Packets.MARKED_BAD)) {
            countBad(packet);
        } else if ((destinationLid ^ lid) >> lmc != 0 && destinationLid <= Lids.MAX_UNICAST) {
            history().rejectedPackets++;
        } else if (!pkeys().accepts(packets.pkey(packet))) {
            history().wrongKeyPackets++;
            reportViolation(nowPs, packet, Violation.Kind.P_KEY, packets.pkey(packet));
        } else {
            return true;
        }
        return false;
    }

    /** A service level that maps to no lane takes its turns on lane 0, and is dropped when it would leave. */
    private SendQueue queueFor(int serviceLevel) {
        return queue(Math.max(0, laneFor(0, serviceLevel)));
    }

    private SendQueue queue(int lane) {
        return lane == 0 ? firstQueue : laterQueue(lane);
    }

    private SendQueue laterQueue(int lane) {
        SendQueue queue = queues[lane];
        if (queue == null) {
            queue = new SendQueue(packets, lane);
            queues[lane] = queue;
        }
        return queue;
    }
}
