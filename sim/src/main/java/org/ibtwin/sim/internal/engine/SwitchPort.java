package org.ibtwin.sim.internal.engine;

import java.util.Arrays;
import java.util.OptionalInt;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.Violation;
import org.jspecify.annotations.Nullable;

/**
 * A port of a cut-through switch. A packet takes buffer space at its input until its last bit has left, but it queues
 * at its output, so it never waits behind one that is bound elsewhere.
 */
final class SwitchPort extends LinkPort {
    private static final int BAD = Packets.DAMAGED | Packets.MARKED_BAD;
    private static final OutputQueue[] NO_QUEUES = {};

    final Switch owner;

    private final OutputQueue firstQueue;

    /** Those of the other lanes, by lane, and made on first use. */
    private @Nullable OutputQueue[] queues = NO_QUEUES;

    private long headLifetimePs;

    /** One event at a time serves all lanes. */
    private long lifetimeCheckPs = Calendar.NEVER;

    SwitchPort(Switch owner, Port port, @Nullable Bus bus, Blueprint blueprint) {
        super(port, blueprint);
        this.owner = owner;
        this.firstQueue = new OutputQueue(packets, port.node().portCount() + 1);
        if (bus != null) {
            features = new PortFeatures();
            features.bus = bus;
        }
    }

    @Override
    long touch() {
        return super.touch() + firstQueue.touch();
    }

    @Override
    void adopt(long nowPs, Subnet subnet) {
        // Half of never still leaves room to add the time.
        headLifetimePs = Math.min(subnet.headOfQueueLifetimePs(port), Calendar.NEVER / 2);
        while (!isActive() && waitingLanes() != 0) {
            dropHead(nowPs, Integer.numberOfTrailingZeros(waitingLanes()));
        }
    }

    @Override
    void receive(long nowPs, int packet) {
        int switchesPassed = packets.enterSwitch(packet, slot);
        if ((features != null || packets.has(packet, BAD)) && !admits(nowPs, packet)) {
            drop(nowPs, nowPs + serialisationPs(packets.wireBytes(packet)), packet);
            return;
        }
        int wireBytes = packets.wireBytes(packet);
        SwitchPort output = owner.route(nowPs, packet, switchesPassed);
        if (output == null) {
            schedule(nowPs + serialisationPs(wireBytes), Events.STORED, packet);
        } else if (isSlowerThan(output)) {
            schedule(nowPs + serialisationPs(wireBytes) - output.serialisationPs(wireBytes), Events.CAUGHT_UP, packet);
        } else {
            output.offer(nowPs, packet, this);
        }
    }

    @Override
    void handleOwn(long nowPs, int kind, int argument) {
        if (kind == Events.LIFETIME) {
            expire(nowPs);
            return;
        }
        SwitchPort output = kind == Events.CAUGHT_UP ? owner.route(nowPs, argument, 0) : null;
        if (output != null) {
            output.offer(nowPs, argument, this);
        } else if (packets.has(argument, BAD)) {
            drop(nowPs, argument); // It was counted when it came in.
        } else if (!owner.distribute(nowPs, argument, this)) {
            history().rejectedPackets++;
            drop(nowPs, argument);
        }
    }

    @Override
    int nextWireBytes(int lane) {
        return packets.wireBytes(queue(lane).peek());
    }

    @Override
    boolean sendNext(long nowPs, int lane) {
        OutputQueue queue = queue(lane);
        int packet = queue.remove(nowPs);
        if (owner.marker != null && owner.marker.marks(packet, this, lane, queue.blocks())) {
            packets.set(packet, Packets.FECN);
        }
        forward(nowPs, packet, lane, inputOf(packet));
        return !queue.isEmpty();
    }

    @Override
    void visitFlows(int lane, FlowVisitor visitor) {
        queue(lane).visitFlows(visitor);
    }

    /** Takes a packet that is to leave here. */
    void offer(long nowPs, int packet, SwitchPort input) {
        int lane = laneFor(input.slot, packets.serviceLevel(packet));
        if (lane == NO_LANE || !isActive()) {
            history().discardedPackets++;
            discard(nowPs, packet, input);
        } else if (features != null && !letsOut(nowPs, packet)) {
            discard(nowPs, packet, input);
        } else if (isClearFor(nowPs, lane, packets.wireBytes(packet))) {
            forward(nowPs, packet, lane, input);
        } else if (packets.has(packet, BAD)) {
            discard(nowPs, packet, input); // While it waits, its CRC comes in.
        } else if (queue(lane).blocks() >= owner.queueBlocks) {
            history().discardedPackets++;
            discard(nowPs, packet, input);
        } else {
            queue(lane).add(nowPs, packet, input.slot);
            checkLifetimesAt(nowPs + headLifetimePs);
            request(nowPs, lane);
        }
    }

    /** Returns the blocks that wait for a lane here, less the room that the next switch has for them. */
    int load(int lane) {
        boolean isWaiting = (waitingLanes() & (1 << lane)) != 0;
        return (isWaiting ? queue(lane).blocks() : 0) - credits(lane);
    }

    /** Returns a lane of this port for which a packet waits that came in by the given port and lane. */
    OptionalInt laneHolding(Port input, int inputLane) {
        for (int lanes = waitingLanes(); lanes != 0; lanes &= lanes - 1) {
            int lane = Integer.numberOfTrailingZeros(lanes);
            if (queue(lane).blocksFrom(input.number(), inputLane) > 0) {
                return OptionalInt.of(lane);
            }
        }
        return OptionalInt.empty();
    }

    /** The CRC comes last, so a bad packet is let in, and leaves with a mark if it is cut through. */
    private boolean admits(long nowPs, int packet) {
        if (packets.has(packet, BAD)) {
            countBad(packet);
            packets.clear(packet, Packets.DAMAGED);
            packets.set(packet, Packets.MARKED_BAD);
        }
        return features == null
                || features.inboundFilter == null
                || features.inboundFilter.letsIn(packets.pkey(packet))
                || refuse(nowPs, packet, PortCounter.RCV_CONSTRAINT_ERRORS);
    }

    private boolean letsOut(long nowPs, int packet) {
        return features == null
                || features.outboundFilter == null
                || features.outboundFilter.letsOut(packets.pkey(packet))
                || refuse(nowPs, packet, PortCounter.XMIT_CONSTRAINT_ERRORS);
    }

    private boolean refuse(long nowPs, int packet, PortCounter counter) {
        count(counter);
        reportViolation(nowPs, packet, Violation.Kind.P_KEY, packets.pkey(packet), owner.tables());
        return false;
    }

    private void forward(long nowPs, int packet, int lane, SwitchPort input) {
        int wireBytes = packets.wireBytes(packet);
        int inputLane = packets.lane(packet);
        boolean freesBuffer = !packets.has(packet, Packets.COPY) || Fanout.leave(packets, packet);
        long gonePs = transmit(nowPs, packet, lane, wireBytes);
        if (freesBuffer) {
            input.returnCredit(nowPs, gonePs, inputLane, wireBytes);
        }
    }

    private void discard(long nowPs, int packet, SwitchPort input) {
        if (!packets.has(packet, Packets.COPY) || Fanout.leave(packets, packet)) {
            input.drop(nowPs, packet);
        } else {
            packets.free(packet);
        }
    }

    private void checkLifetimesAt(long timePs) {
        if (timePs < lifetimeCheckPs) {
            lifetimeCheckPs = timePs;
            shard.schedule(timePs, unit, Events.of(Events.LIFETIME, slot, 0));
        }
    }

    /** Drops each packet that has been at the head of its queue for too long, which is how a real deadlock ends. */
    private void expire(long nowPs) {
        if (nowPs != lifetimeCheckPs) {
            return;
        }
        lifetimeCheckPs = Calendar.NEVER;
        for (int lanes = waitingLanes(); lanes != 0; lanes &= lanes - 1) {
            int lane = Integer.numberOfTrailingZeros(lanes);
            OutputQueue queue = queue(lane);
            if (!queue.isEmpty() && queue.headSincePs() + headLifetimePs <= nowPs) {
                dropHead(nowPs, lane);
            }
            if (!queue.isEmpty()) {
                checkLifetimesAt(queue.headSincePs() + headLifetimePs);
            }
        }
    }

    private void dropHead(long nowPs, int lane) {
        OutputQueue queue = queue(lane);
        int packet = queue.remove(nowPs);
        history().discardedPackets++;
        discard(nowPs, packet, inputOf(packet));
        reconsider(nowPs, lane, !queue.isEmpty());
    }

    private SwitchPort inputOf(int packet) {
        return owner.port(packets.inputPort(packet));
    }

    OutputQueue queue(int lane) {
        return lane == 0 ? firstQueue : laterQueue(lane);
    }

    private OutputQueue laterQueue(int lane) {
        if (lane >= queues.length) {
            queues = Arrays.copyOf(queues, lane + 1);
        }
        OutputQueue queue = queues[lane];
        if (queue == null) {
            queue = new OutputQueue(packets, port.node().portCount() + 1);
            queues[lane] = queue;
        }
        return queue;
    }
}
