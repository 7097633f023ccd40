package org.ibtwin.sim.internal.engine;

import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.internal.PortState;
import org.jspecify.annotations.Nullable;

/**
 * The link layer of a cabled port: it takes turns among its lanes, sends when it has credit, and returns credit for
 * what it has received. Subclasses supply the packets.
 *
 * <p>A port with something to send is always either busy, with a wake-up set for when it comes free, or stalled for
 * lack of credit. A port with nothing more to send needs no wake-up, and costs no event.
 */
abstract sealed class LinkPort permits SwitchPort, AdapterPort {
    static final int BLOCK_BYTES = 64;
    static final int NO_LANE = -1;

    private static final long NOT_STALLED = -1;
    private static final int SERVICE_LEVELS = 16;

    /** The time of a byte is not a whole number of picoseconds at every rate. */
    private static final int FRACTION_BITS = 20;

    final Port port;
    final Shard shard;
    final Packets packets;
    final int slot;

    private final int unit;
    private final int peerShard;
    private final int peerUnit;
    private final int peerSlot;
    private final boolean peerCutsThrough;
    private final long delayPs;
    private final long scaledBytePs;
    private final int[] credits;

    private boolean active;
    private boolean accepting;

    /** By input port and service level; null while each level takes the lane of its own number. */
    private byte @Nullable [] laneMap;

    private long timerPs = Calendar.NEVER;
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
    private long rejectedPackets;
    private long discardedPackets;

    LinkPort(Port port, Blueprint blueprint) {
        Site site = blueprint.site(port);
        Site peer = blueprint.site(port.peer());
        this.port = port;
        this.shard = blueprint.shard(site);
        this.packets = shard.packets;
        this.unit = site.unit();
        this.slot = site.slot();
        this.peerShard = peer.shard();
        this.peerUnit = peer.unit();
        this.peerSlot = peer.slot();
        this.peerCutsThrough = port.peer().node().isSwitch();
        this.delayPs = blueprint.delayPs(port);
        this.scaledBytePs = Math.round(8e3 / port.link().rate().dataGbps() * (1 << FRACTION_BITS));
        this.credits = blueprint.initialCredits();
    }

    /** Returns the size of the packet that a waiting lane would send next. */
    abstract int nextWireBytes(int lane);

    /** Sends that packet with {@link #transmit}, and returns whether the lane has more. */
    abstract boolean sendNext(long nowPs, int lane);

    abstract void receive(long nowPs, int packet);

    /** Acts on all that has timed out, and returns when to look again. */
    abstract long expire(long nowPs);

    /** Takes over the settings that only this kind of port has. */
    abstract void adopt(long nowPs, Subnet subnet);

    /** Handles an event of a kind that the link layer does not know. */
    abstract void handleOwn(long nowPs, int kind, int argument);

    /** Reads from each cache line that the port's next events will need, for the {@link Prefetcher}. */
    long touch() {
        return credits[0] + freePs + receivedBytes;
    }

    /** Reads what it will take to receive a packet. */
    abstract long touchFor(int packet);

    /** Takes over the port's state and settings, between two windows. */
    final void configure(long nowPs, Subnet subnet) {
        active = subnet.state(port) == PortState.ACTIVE;
        accepting = active || subnet.state(port) == PortState.ARMED;
        laneMap = subnet.hasDefaultLanes(port.node()) ? null : readLaneMap(subnet);
        adopt(nowPs, subnet);
    }

    final void handle(long nowPs, int kind, int argument) {
        if (kind == Events.CREDIT) {
            credits[Events.creditLane(argument)] += Events.creditBlocks(argument);
            if (stalledSincePs != NOT_STALLED) {
                serve(nowPs);
            }
        } else if (kind == Events.ARRIVAL) {
            arrive(nowPs, argument);
        } else if (kind == Events.PORT_FREE) {
            serve(nowPs);
        } else if (kind != Events.TIMER) {
            handleOwn(nowPs, kind, argument);
        } else if (nowPs == timerPs) {
            timerPs = Calendar.NEVER;
            armTimer(expire(nowPs));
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

    /** Has {@link #expire} called no later than this. One event at a time serves all that could time out. */
    final void armTimer(long timePs) {
        if (timePs < timerPs) {
            timerPs = timePs;
            schedule(timePs, Events.TIMER, 0);
        }
    }

    /** Returns the lane on which a packet leaves, or {@link #NO_LANE} if it is to be dropped. */
    final int laneFor(int inputPort, int serviceLevel) {
        int lane = laneMap == null ? serviceLevel : laneMap[inputPort * SERVICE_LEVELS + serviceLevel];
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
        freePs = nowPs + serializationPs(wireBytes);
        long arrivalPs = (peerCutsThrough ? nowPs : freePs) + delayPs;
        shard.send(arrivalPs, peerShard, peerUnit, Events.of(Events.ARRIVAL, peerSlot, packet));
        return freePs;
    }

    /** Tells the far end that a packet that came in here leaves the buffer at this time. */
    final void returnCredit(long freedPs, int lane, int wireBytes) {
        int credit = Events.credit(lane, blocks(wireBytes));
        shard.send(freedPs + delayPs, peerShard, peerUnit, Events.of(Events.CREDIT, peerSlot, credit));
    }

    /** Drops a packet that came in here and can go nowhere. */
    final void reject(long freedPs, int packet) {
        rejectedPackets++;
        drop(freedPs, packet);
    }

    /** Drops a packet that should have left here. */
    final void discard(long nowPs, int packet, LinkPort input) {
        discardedPackets++;
        input.drop(nowPs, packet);
    }

    /** Drops a packet of this node's own, in the time that sending it would have taken. */
    final void transmitIntoNothing(long nowPs, int packet) {
        discardedPackets++;
        freePs = nowPs + serializationPs(packets.wireBytes(packet));
        packets.free(packet);
    }

    final void schedule(long timePs, int kind, int argument) {
        shard.schedule(timePs, unit, Events.of(kind, slot, argument));
    }

    final long serializationPs(int wireBytes) {
        return (wireBytes * scaledBytePs + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS;
    }

    final boolean isSlowerThan(LinkPort other) {
        return scaledBytePs > other.scaledBytePs;
    }

    final int waitingLanes() {
        return waitingLanes;
    }

    final int credits(int lane) {
        return credits[lane];
    }

    /** Returns what the port has done. A stall that has not ended counts up to {@code endPs}. */
    final PortTraffic traffic(long endPs) {
        long blockedPs = stalledPs + (stalledSincePs == NOT_STALLED ? 0 : endPs - stalledSincePs);
        return new PortTraffic(
                port,
                sentPackets,
                sentBytes,
                receivedPackets,
                receivedBytes,
                rejectedPackets,
                discardedPackets,
                blockedPs);
    }

    private byte[] readLaneMap(Subnet subnet) {
        Node node = port.node();
        byte[] map = new byte[(node.isSwitch() ? node.portCount() + 1 : 1) * SERVICE_LEVELS];
        for (int at = 0; at < map.length; at++) {
            int lane = subnet.lane(node, at / SERVICE_LEVELS, port.number(), at % SERVICE_LEVELS);
            map[at] = (byte) (lane < subnet.operationalLanes(port) ? lane : Subnet.DISCARD_LANE);
        }
        return map;
    }

    private void arrive(long nowPs, int packet) {
        if (accepting) {
            receivedPackets++;
            receivedBytes += packets.wireBytes(packet);
            receive(nowPs, packet);
        } else {
            drop(nowPs, packet);
        }
    }

    /** Even a dead link returns the credit. A real one gets it back when it trains again. */
    private void drop(long freedPs, int packet) {
        returnCredit(freedPs, packets.lane(packet), packets.wireBytes(packet));
        packets.free(packet);
    }

    private void endStall(long nowPs) {
        if (stalledSincePs != NOT_STALLED) {
            stalledPs += nowPs - stalledSincePs;
            stalledSincePs = NOT_STALLED;
        }
    }

    private void serve(long nowPs) {
        if (waitingLanes != 0 && nowPs >= freePs) {
            int lane = nextLaneWithCredit();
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
            wakePs = freePs;
            schedule(freePs, Events.PORT_FREE, 0);
        }
    }

    /** Round robin: the waiting lanes are tried from the one after the last served. */
    private int nextLaneWithCredit() {
        int first = lastLane + 1;
        for (int lanes = Integer.rotateRight(waitingLanes, first); lanes != 0; lanes &= lanes - 1) {
            int lane = (first + Integer.numberOfTrailingZeros(lanes)) & (Integer.SIZE - 1);
            if (credits[lane] >= blocks(nextWireBytes(lane))) {
                return lane;
            }
        }
        return NO_LANE;
    }

    static int blocks(int wireBytes) {
        return (wireBytes + BLOCK_BYTES - 1) / BLOCK_BYTES;
    }
}
