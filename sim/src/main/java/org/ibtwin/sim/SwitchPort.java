package org.ibtwin.sim;

import java.util.Arrays;
import java.util.Objects;
import org.ibtwin.fabric.Port;

/**
 * A port of a cut-through switch. A packet takes buffer space at its input until its last bit has left, but it queues
 * at its output, so it never waits behind one that is bound elsewhere.
 */
final class SwitchPort extends LinkPort {
    private final Switch owner;
    private final OutputQueue[] queues;

    SwitchPort(Switch owner, Port port, Blueprint blueprint) {
        super(port, blueprint);
        this.owner = owner;
        this.queues = new OutputQueue[blueprint.routes().virtualLanes()];
        Arrays.setAll(queues, _ -> new OutputQueue(packets, port.node().portCount() + 1));
    }

    @Override
    void receive(long nowPs, int packet) {
        int wireBytes = packets.wireBytes(packet);
        SwitchPort output = owner.route(packets.destinationLid(packet), packets.enterSwitch(packet, slot));
        if (output == null) {
            discard(nowPs + serializationPs(wireBytes), packet);
        } else if (isSlowerThan(output)) {
            long headStartPs = serializationPs(wireBytes) - output.serializationPs(wireBytes);
            schedule(nowPs + headStartPs, Events.CAUGHT_UP, packet);
        } else {
            output.offer(nowPs, packet, this);
        }
    }

    @Override
    void handleOwn(long nowPs, int kind, int packet) {
        Objects.requireNonNull(owner.route(packets.destinationLid(packet), 0)).offer(nowPs, packet, this);
    }

    @Override
    int nextWireBytes(int lane) {
        return packets.wireBytes(queues[lane].peek());
    }

    @Override
    boolean sendNext(long nowPs, int lane) {
        OutputQueue queue = queues[lane];
        int packet = queue.remove();
        forward(nowPs, packet, lane, owner.port(packets.inputPort(packet)));
        return !queue.isEmpty();
    }

    /** Tells whether a packet that came in by {@code input} is waiting for this port. */
    boolean holdsPacketFrom(Port input, int lane) {
        return queues[lane].holdsPacketFrom(input.number());
    }

    private void offer(long nowPs, int packet, SwitchPort input) {
        int lane = packets.lane(packet);
        if (isClearFor(nowPs, lane, packets.wireBytes(packet))) {
            forward(nowPs, packet, lane, input);
        } else {
            queues[lane].add(packet, input.slot);
            request(nowPs, lane);
        }
    }

    private void forward(long nowPs, int packet, int lane, SwitchPort input) {
        int wireBytes = packets.wireBytes(packet);
        long gonePs = transmit(nowPs, packet, lane, wireBytes);
        input.returnCredit(gonePs, lane, wireBytes);
    }
}
