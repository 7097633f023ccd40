package org.ibtwin.sim;

import org.ibtwin.fabric.Port;

/**
 * The link layer of a cabled port: it takes turns among its lanes, sends when it has credit, and returns credit for
 * what it has received. Subclasses supply the packets.
 *
 * <p>A port with something to send is always either busy, with a wake-up set for when it comes free, or stalled for
 * lack of credit. A port with nothing more to send needs no wake-up, and costs no event.
 */
abstract sealed class LinkPort permits SwitchPort, AdapterPort {
    static final int BLOCK_BYTES = 64;

    private static final long NOT_STALLED = -1;
    private static final int NO_LANE = -1;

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

    /** Handles an event of a kind that the link layer does not know. */
    abstract void handleOwn(long nowPs, int kind, int argument);

    final void handle(long nowPs, int kind, int argument) {
        if (kind == Events.CREDIT) {
            credits[Events.creditLane(argument)] += Events.creditBlocks(argument);
            if (stalledSincePs != NOT_STALLED) {
                serve(nowPs);
            }
        } else if (kind == Events.ARRIVAL) {
            receivedPackets++;
            receivedBytes += packets.wireBytes(argument);
            receive(nowPs, argument);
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

    /** Tells whether a packet can leave now without passing another. */
    final boolean isClearFor(long nowPs, int lane, int wireBytes) {
        return waitingLanes == 0 && nowPs >= freePs && credits[lane] >= blocks(wireBytes);
    }

    /** Puts a packet on the wire, which takes it out of this unit's hands. Returns when its last bit leaves. */
    final long transmit(long nowPs, int packet, int lane, int wireBytes) {
        credits[lane] -= blocks(wireBytes);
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

    /** Drops a packet that came in here. */
    final void discard(long freedPs, int packet) {
        returnCredit(freedPs, packets.lane(packet), packets.wireBytes(packet));
        packets.free(packet);
        discardedPackets++;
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
                port, sentPackets, sentBytes, receivedPackets, receivedBytes, discardedPackets, blockedPs);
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
            if (stalledSincePs != NOT_STALLED) {
                stalledPs += nowPs - stalledSincePs;
                stalledSincePs = NOT_STALLED;
            }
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
