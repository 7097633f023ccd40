package org.ibtwin.sim;

import java.util.Arrays;
import java.util.Objects;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.Opcode;
import org.jspecify.annotations.Nullable;

/** A port of anything but a switch. It takes packets in at the rate of its link, so it never holds the fabric up. */
final class AdapterPort extends LinkPort {
    private final int lid;
    private final SendQueue[] queues;
    private @Nullable RunningRank rank;

    AdapterPort(Port port, Blueprint blueprint) {
        super(port, blueprint);
        this.lid = port.lid();
        this.queues = new SendQueue[blueprint.routes().virtualLanes()];
        Arrays.setAll(queues, _ -> new SendQueue(packets));
    }

    void attach(RunningRank rank) {
        this.rank = rank;
    }

    void send(long nowPs, Message message) {
        Connection connection = message.connection;
        if (connection.enqueue(message)) {
            int lane = connection.out.lane();
            queues[lane].add(connection);
            request(nowPs, lane);
        }
    }

    @Override
    int nextWireBytes(int lane) {
        return queues[lane].nextWireBytes();
    }

    @Override
    boolean sendNext(long nowPs, int lane) {
        SendQueue queue = queues[lane];
        int packet = queue.remove();
        packets.setBornPs(packet, nowPs);
        transmit(nowPs, packet, lane, packets.wireBytes(packet));
        return !queue.isEmpty();
    }

    @Override
    void receive(long nowPs, int packet) {
        if (rank == null || packets.destinationLid(packet) != lid) {
            discard(nowPs, packet);
            return;
        }
        returnCredit(nowPs, packets.lane(packet), packets.wireBytes(packet));
        Message message = packets.message(packet);
        if (packets.is(packet, Opcode.RC_ACKNOWLEDGE)) {
            rank.acknowledge(nowPs, message.connection, packets.psn(packet));
        } else if (message.connection.accept(packets.psn(packet))) {
            respond(nowPs, packet, message, rank);
        }
        packets.free(packet);
    }

    @Override
    void handleOwn(long nowPs, int kind, int argument) {
        Objects.requireNonNull(rank).handle(nowPs, kind, argument);
    }

    private void respond(long nowPs, int packet, Message message, RunningRank receiver) {
        shard.tally.countPacket(packets.payloadBytes(packet), nowPs - packets.bornPs(packet));
        if (packets.endsMessage(packet)) {
            receiver.deliver(nowPs, message);
        }
        if (packets.requestsAck(packet)) {
            Connection.Path back = message.connection.back;
            int ack = packets.create(message, Opcode.RC_ACKNOWLEDGE, 0, packets.psn(packet), false);
            packets.address(ack, back.destinationLid(), back.lane());
            queues[back.lane()].addAck(ack);
            request(nowPs, back.lane());
        }
    }
}
