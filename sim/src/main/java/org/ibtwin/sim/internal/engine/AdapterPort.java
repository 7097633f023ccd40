package org.ibtwin.sim.internal.engine;

import java.util.Objects;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.Opcode;
import org.jspecify.annotations.Nullable;

/** A port of anything but a switch. It takes packets in at the rate of its link, so it never holds the fabric up. */
final class AdapterPort extends LinkPort {
    private final long ackTimeoutPs;

    /** By lane, and made on first use. */
    private final @Nullable SendQueue[] queues;

    private @Nullable RunningRank rank;
    private int lid;
    private int lmc;

    AdapterPort(Port port, Blueprint blueprint) {
        super(port, blueprint);
        this.ackTimeoutPs = blueprint.settings().ackTimeoutPs();
        this.queues = new SendQueue[blueprint.lanes()];
        queue(0); // Made now, it lies beside the port in memory.
    }

    void attach(@Nullable RunningRank rank) {
        this.rank = rank;
    }

    int lid() {
        return lid;
    }

    /** Has a connection wait for its turn if it has a packet to send, and not otherwise. */
    void update(long nowPs, Connection connection) {
        SendQueue queue = connection.queue;
        if (queue == null && connection.hasPacket()) {
            queue = queueFor(connection.out);
            queue.add(connection);
            request(nowPs, queue.lane);
        } else if (queue != null && !connection.hasPacket()) {
            queue.withdraw(connection);
            reconsider(nowPs, queue.lane, !queue.isEmpty());
        }
    }

    @Override
    long touch() {
        return super.touch() + queue(0).touch();
    }

    @Override
    long touchFor(int packet) {
        Connection connection = packets.message(packet).connection;
        return connection.responder.expectedPsn() + connection.back.destinationLid();
    }

    @Override
    void adopt(long nowPs, Subnet subnet) {
        lid = subnet.lid(port);
        lmc = subnet.lmc(port);
    }

    @Override
    int nextWireBytes(int lane) {
        return queue(lane).nextWireBytes();
    }

    @Override
    boolean sendNext(long nowPs, int lane) {
        SendQueue queue = queue(lane);
        int packet = queue.remove(nowPs);
        armTimer(nowPs + ackTimeoutPs);
        if (isActive() && laneFor(0, packets.serviceLevel(packet)) != NO_LANE) {
            transmit(nowPs, packet, lane, packets.wireBytes(packet));
        } else {
            transmitIntoNothing(nowPs, packet);
        }
        return !queue.isEmpty();
    }

    @Override
    void receive(long nowPs, int packet) {
        if (rank == null || (packets.destinationLid(packet) ^ lid) >> lmc != 0) {
            reject(nowPs, packet);
            return;
        }
        returnCredit(nowPs, packets.lane(packet), packets.wireBytes(packet));
        Message message = packets.message(packet);
        if (packets.is(packet, Opcode.RC_ACKNOWLEDGE)) {
            rank.requester.acknowledge(nowPs, message.connection, packets.psn(packet), packets.isNak(packet));
        } else {
            respond(nowPs, packet, message, rank);
        }
        packets.free(packet);
    }

    @Override
    long expire(long nowPs) {
        return rank == null ? Calendar.NEVER : rank.requester.expire(nowPs);
    }

    @Override
    void handleOwn(long nowPs, int kind, int argument) {
        Objects.requireNonNull(rank).handle(nowPs, kind, argument);
    }

    private void respond(long nowPs, int packet, Message message, RunningRank receiver) {
        Responder responder = message.connection.responder;
        Responder.Verdict verdict = responder.take(packets.psn(packet));
        if (verdict == Responder.Verdict.NEXT) {
            shard.tally.countPacket(packets.payloadBytes(packet), nowPs - packets.bornPs(packet));
            if (packets.endsMessage(packet)) {
                receiver.deliver(nowPs, message);
            }
        }
        if (verdict == Responder.Verdict.FIRST_AFTER_GAP) {
            answer(nowPs, packets.createNak(message, responder.expectedPsn()), message.connection.back);
        } else if (verdict != Responder.Verdict.AFTER_GAP && packets.requestsAck(packet)) {
            answer(nowPs, packets.createAck(message, responder.expectedPsn() - 1), message.connection.back);
        }
    }

    private void answer(long nowPs, int packet, Connection.Path path) {
        packets.address(packet, path);
        SendQueue queue = queueFor(path);
        queue.addAck(packet);
        request(nowPs, queue.lane);
    }

    /** A service level that maps to no lane takes its turns on lane 0, and is dropped when it would leave. */
    private SendQueue queueFor(Connection.Path path) {
        return queue(Math.max(0, laneFor(0, path.serviceLevel())));
    }

    private SendQueue queue(int lane) {
        SendQueue queue = queues[lane];
        if (queue == null) {
            queue = new SendQueue(shard, lane);
            queues[lane] = queue;
        }
        return queue;
    }
}
