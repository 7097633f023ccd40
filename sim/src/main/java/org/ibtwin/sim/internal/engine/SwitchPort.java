package org.ibtwin.sim.internal.engine;

import java.util.OptionalInt;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.Subnet;
import org.jspecify.annotations.Nullable;

/**
 * A port of a cut-through switch. A packet takes buffer space at its input until its last bit has left, but it queues
 * at its output, so it never waits behind one that is bound elsewhere.
 */
final class SwitchPort extends LinkPort {
    private final Switch owner;

    /** By lane, and made on first use. */
    private final @Nullable OutputQueue[] queues;

    private long headLifetimePs;

    SwitchPort(Switch owner, Port port, Blueprint blueprint) {
        super(port, blueprint);
        this.owner = owner;
        this.queues = new OutputQueue[blueprint.lanes()];
        queue(0); // Made now, it lies beside the port in memory.
    }

    @Override
    long touch() {
        return super.touch() + queue(0).touch();
    }

    @Override
    long touchFor(int packet) {
        return owner.entry(packets.destinationLid(packet));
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
        int wireBytes = packets.wireBytes(packet);
        SwitchPort output = owner.route(packets.destinationLid(packet), packets.enterSwitch(packet, slot));
        if (output == null) {
            reject(nowPs + serializationPs(wireBytes), packet);
        } else if (isSlowerThan(output)) {
            schedule(nowPs + serializationPs(wireBytes) - output.serializationPs(wireBytes), Events.CAUGHT_UP, packet);
        } else {
            output.offer(nowPs, packet, this);
        }
    }

    @Override
    void handleOwn(long nowPs, int kind, int packet) {
        SwitchPort output = owner.route(packets.destinationLid(packet), 0);
        if (output == null) {
            reject(nowPs, packet);
        } else {
            output.offer(nowPs, packet, this);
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
        forward(nowPs, packet, lane, inputOf(packet));
        return !queue.isEmpty();
    }

    /** Drops each packet that has been at the head of its queue for too long, which is how a real deadlock ends. */
    @Override
    long expire(long nowPs) {
        long nextPs = Calendar.NEVER;
        for (int lanes = waitingLanes(); lanes != 0; lanes &= lanes - 1) {
            int lane = Integer.numberOfTrailingZeros(lanes);
            OutputQueue queue = queue(lane);
            if (!queue.isEmpty() && queue.headSincePs() + headLifetimePs <= nowPs) {
                dropHead(nowPs, lane);
            }
            if (!queue.isEmpty()) {
                nextPs = Math.min(nextPs, queue.headSincePs() + headLifetimePs);
            }
        }
        return nextPs;
    }

    /** Returns a lane of this port for which a packet waits that came in by the given port and lane. */
    OptionalInt laneHolding(Port input, int inputLane) {
        for (int lanes = waitingLanes(); lanes != 0; lanes &= lanes - 1) {
            int lane = Integer.numberOfTrailingZeros(lanes);
            if (queue(lane).holds(input.number(), inputLane)) {
                return OptionalInt.of(lane);
            }
        }
        return OptionalInt.empty();
    }

    private void offer(long nowPs, int packet, SwitchPort input) {
        int lane = laneFor(input.slot, packets.serviceLevel(packet));
        if (lane == NO_LANE || !isActive()) {
            discard(nowPs, packet, input);
        } else if (isClearFor(nowPs, lane, packets.wireBytes(packet))) {
            forward(nowPs, packet, lane, input);
        } else {
            queue(lane).add(nowPs, packet, input.slot);
            armTimer(nowPs + headLifetimePs);
            request(nowPs, lane);
        }
    }

    private void forward(long nowPs, int packet, int lane, SwitchPort input) {
        int wireBytes = packets.wireBytes(packet);
        int inputLane = packets.lane(packet);
        long gonePs = transmit(nowPs, packet, lane, wireBytes);
        input.returnCredit(gonePs, inputLane, wireBytes);
    }

    private void dropHead(long nowPs, int lane) {
        OutputQueue queue = queue(lane);
        int packet = queue.remove(nowPs);
        discard(nowPs, packet, inputOf(packet));
        reconsider(nowPs, lane, !queue.isEmpty());
    }

    private SwitchPort inputOf(int packet) {
        return owner.port(packets.inputPort(packet));
    }

    private OutputQueue queue(int lane) {
        OutputQueue queue = queues[lane];
        if (queue == null) {
            queue = new OutputQueue(packets, port.node().portCount() + 1);
            queues[lane] = queue;
        }
        return queue;
    }
}
