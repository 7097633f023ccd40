package org.ibtwin.sim.internal.engine;

import java.util.Map;
import java.util.function.Consumer;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.TrafficTables;
import org.ibtwin.sim.internal.Violation;
import org.ibtwin.wire.internal.PortState;
import org.jspecify.annotations.Nullable;

/**
 * The link layer of a cabled port: it takes turns among its lanes, and sends when it has credit. Subclasses supply the packets.
 *
 * <p>A port with something to send is always either busy, with a wake-up set for when it comes free, or waits for
 * credit. A port with nothing more to send needs no wake-up, and costs no event.
 */
abstract sealed class LinkPort extends LinkEnd permits SwitchPort, AdapterPort {
    static final int NO_LANE = -1;

    private static final long NOT_STALLED = -1;

    final Packets packets;
    final int unit;
    final int slot;

    @Nullable
    PortFeatures features;

    private final boolean peerCutsThrough;
    private final int[] credits;

    private boolean active;
    private boolean accepting;
    private Wire wire;

    private int waitingLanes;
    private int lastLane;
    private long freePs;
    private long wakePs;
    private long stalledSincePs = NOT_STALLED;

    private long sentBytes;
    private long sentPackets;
    private long receivedBytes;
    private long receivedPackets;
    private long stalledPs;
    private @Nullable PortHistory history;

    LinkPort(Port port, Blueprint blueprint) {
        super(port, blueprint);
        Site site = blueprint.site(port);
        this.packets = shard.packets;
        this.unit = site.unit();
        this.slot = site.slot();
        this.peerCutsThrough = blueprint.cutsThrough(port.peer().node());
        this.wire = blueprint.wire(port.link().rate());
        this.credits = blueprint.initialCredits();
    }

    /** Returns the size of the packet that a waiting lane would send next. */
    abstract int nextWireBytes(int lane);

    /** Sends that packet with {@link #transmit}, and returns whether the lane has more. */
    abstract boolean sendNext(long nowPs, int lane);

    /** Shows the flows that wait for a lane. ACKs and their like are no flows. */
    abstract void visitFlows(int lane, FlowVisitor visitor);

    abstract void receive(long nowPs, int packet);

    /** Takes over the settings that only this kind of port has. */
    abstract void adopt(long nowPs, Subnet subnet);

    /** Handles an event of a kind that the link layer does not know. */
    abstract void handleOwn(long nowPs, int kind, int argument);

    /** Reads from each cache line that the port's next events will need, for the {@link Prefetcher}. */
    long touch() {
        return credits[0] + delayPs + freePs;
    }

    /** Takes over the port's state and settings, between two windows. */
    final void configure(long nowPs, Subnet subnet, Blueprint blueprint) {
        active = subnet.state(port) == PortState.ACTIVE;
        accepting = active || subnet.state(port) == PortState.ARMED;
        PortFeatures adopted = features == null ? new PortFeatures() : features;
        features = adopted.adopt(port, subnet) ? adopted : null;
        setWire(blueprint.wire(subnet.rate(port.link())));
        adopt(nowPs, subnet);
        if (stalledSincePs != NOT_STALLED) {
            schedule(nowPs, Events.PORT_FREE, 0);
        }
    }

    final void tap(Consumer<Sighting> watcher) {
        features = features == null ? new PortFeatures() : features;
        features.tap = features.tap == null ? watcher : features.tap.andThen(watcher);
    }

    final void handle(long nowPs, int kind, int argument) {
        if (kind == Events.CREDIT) {
            credits[Events.creditLane(argument)] += Events.creditBlocks(argument);
            if (stalledSincePs == freePs && nowPs <= freePs) {
                planNext();
            } else if (stalledSincePs != NOT_STALLED) {
                serve(nowPs);
            }
        } else if (kind == Events.ARRIVAL) {
            arrive(nowPs, argument);
        } else if (kind == Events.PORT_FREE) {
            serve(nowPs);
        } else {
            handleOwn(nowPs, kind, argument);
        }
    }

    /** Tells the port that a lane has something to send. */
    final void request(long nowPs, int lane) {
        waitingLanes |= 1 << lane;
        serve(nowPs);
    }

    /** Tells the port that what a lane would have sent next is gone. */
    final void reconsider(long nowPs, int lane, boolean hasMore) {
        endStall(nowPs);
        if (!hasMore) {
            waitingLanes &= ~(1 << lane);
        }
        if (waitingLanes != 0) {
            schedule(nowPs, Events.PORT_FREE, 0);
        }
    }

    /** Returns the lane on which a packet leaves, or {@link #NO_LANE} if it is to be dropped. */
    final int laneFor(int inputPort, int serviceLevel) {
        int lane = features == null ? serviceLevel : features.laneFor(inputPort, serviceLevel);
        return lane < credits.length ? lane : NO_LANE;
    }

    final boolean isActive() {
        return active;
    }

    /** Tells whether a packet can leave now without passing another. */
    final boolean isClearFor(long nowPs, int lane, int wireBytes) {
        return waitingLanes == 0 && nowPs >= freePs && credits[lane] >= blocks(wireBytes);
    }

    /** Puts a packet on the wire, which takes it out of this unit's hands. Returns when its last bit leaves. */
    final long transmit(long nowPs, int packet, int lane, int wireBytes) {
        credits[lane] -= blocks(wireBytes);
        packets.setLane(packet, lane);
        sentPackets++;
        sentBytes += wireBytes;
        long startPs = features == null ? nowPs : nowPs + features.carry(nowPs, this, packet);
        freePs = startPs + serialisationPs(wireBytes);
        signal(peerCutsThrough ? startPs : freePs, Events.ARRIVAL, packet);
        return freePs;
    }

    /** Keeps the next packet from starting before this time. */
    final void holdUntil(long timePs) {
        freePs = Math.max(freePs, timePs);
    }

    /** Frees a packet that came in here. Even a dead link returns the credit, as a real one does when it retrains. */
    final void drop(long nowPs, long freedPs, int packet) {
        returnCredit(nowPs, freedPs, packets.lane(packet), packets.wireBytes(packet));
        packets.free(packet);
    }

    final void drop(long nowPs, int packet) {
        drop(nowPs, nowPs, packet);
    }

    final PortHistory history() {
        history = history == null ? new PortHistory() : history;
        return history;
    }

    final void count(PortCounter error) {
        history().errors.merge(error, 1L, Long::sum);
    }

    /** Counts a packet that has come in bad, against this link or an earlier one. */
    final void countBad(int packet) {
        count(
                packets.has(packet, Packets.MARKED_BAD)
                        ? PortCounter.RCV_REMOTE_PHYSICAL_ERRORS
                        : PortCounter.RCV_ERRORS);
    }

    final void reportViolation(long nowPs, int packet, Violation.Kind kind, int key, TrafficTables tables) {
        Violation violation = new Violation(
                nowPs,
                port,
                kind,
                packets.sourceLid(packet),
                packets.destinationLid(packet),
                packets.serviceLevel(packet),
                key);
        shard.afterWindow(nowPs, port, () -> tables.report(violation));
    }

    /** Schedules a step of a packet's journey, which a timer is not. */
    final void schedule(long timePs, int kind, int argument) {
        shard.expectMotion(timePs);
        shard.schedule(timePs, unit, Events.of(kind, slot, argument));
    }

    @Override
    final long serialisationPs(int wireBytes) {
        return wire.serialisationPs(wireBytes);
    }

    final boolean isSlowerThan(LinkPort other) {
        return !wire.equals(other.wire) && wire.isSlowerThan(other.wire);
    }

    final int waitingLanes() {
        return waitingLanes;
    }

    final int credits(int lane) {
        return credits[lane];
    }

    final boolean hasSent() {
        return sentPackets > 0;
    }

    /** Returns what the port has done. A stall that has not ended counts up to {@code endPs}. */
    final PortTraffic traffic(long endPs, Map<PortCounter, Long> lineErrors) {
        PortHistory past = history == null ? new PortHistory() : history;
        return new PortTraffic(
                port,
                wire.rate,
                sentPackets,
                sentBytes,
                receivedPackets,
                receivedBytes,
                past.rejectedPackets,
                past.discardedPackets,
                past.cutOffPackets,
                past.wrongKeyPackets,
                busyPs(past),
                stalledPsUntil(endPs),
                past.errorsWith(lineErrors));
    }

    private long busyPs(PortHistory past) {
        return past.busyPs + wire.busyPs(sentPackets - past.sentPackets, sentBytes - past.sentBytes);
    }

    private void setWire(Wire other) {
        if (!other.equals(wire)) {
            history().busyPs = busyPs(history());
            history().sentBytes = sentBytes;
            history().sentPackets = sentPackets;
            wire = other;
        }
    }

    private void arrive(long nowPs, int packet) {
        int wireBytes = packets.wireBytes(packet);
        takeRoom(nowPs, wireBytes);
        if (accepting) {
            receivedPackets++;
            receivedBytes += wireBytes;
            receive(nowPs, packet);
        } else {
            history().cutOffPackets++;
            drop(nowPs, packet);
        }
    }

    private void endStall(long nowPs) {
        stalledPs = stalledPsUntil(nowPs);
        stalledSincePs = NOT_STALLED;
    }

    private long stalledPsUntil(long timePs) {
        return stalledPs + (stalledSincePs == NOT_STALLED ? 0 : Math.max(0, timePs - stalledSincePs));
    }

    private void serve(long nowPs) {
        if (waitingLanes != 0 && nowPs >= freePs) {
            int lane = features == null || features.arbiter == null
                    ? nextLaneWithCredit()
                    : features.arbiter.choose(lanesWithCredit(), this);
            if (lane == NO_LANE) {
                if (stalledSincePs == NOT_STALLED) {
                    stalledSincePs = nowPs;
                }
                return;
            }
            endStall(nowPs);
            lastLane = lane;
            if (!sendNext(nowPs, lane)) {
                waitingLanes &= ~(1 << lane);
            }
        }
        if (waitingLanes != 0 && wakePs != freePs) {
            planNext();
        }
    }

    /** Without credit, a wake-up would only start a stall. So the stall is set to start then, unless credit comes first. */
    private void planNext() {
        if (nextLaneWithCredit() == NO_LANE) {
            stalledSincePs = freePs;
            shard.expectMotion(freePs);
        } else {
            stalledSincePs = NOT_STALLED;
            wakePs = freePs;
            schedule(freePs, Events.PORT_FREE, 0);
        }
    }

    /** Round robin: the waiting lanes are tried from the one after the last served. */
    private int nextLaneWithCredit() {
        int first = lastLane + 1;
        for (int lanes = Integer.rotateRight(waitingLanes, first); lanes != 0; lanes &= lanes - 1) {
            int lane = (first + Integer.numberOfTrailingZeros(lanes)) & (Integer.SIZE - 1);
            if (hasCredit(lane)) {
                return lane;
            }
        }
        return NO_LANE;
    }

    private int lanesWithCredit() {
        int ready = 0;
        for (int lanes = waitingLanes; lanes != 0; lanes &= lanes - 1) {
            ready |= hasCredit(Integer.numberOfTrailingZeros(lanes)) ? Integer.lowestOneBit(lanes) : 0;
        }
        return ready;
    }

    private boolean hasCredit(int lane) {
        return credits[lane] >= blocks(nextWireBytes(lane));
    }
}
