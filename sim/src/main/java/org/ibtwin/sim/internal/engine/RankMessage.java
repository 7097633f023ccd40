package org.ibtwin.sim.internal.engine;

import java.util.Objects;
import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.wire.internal.Operation;
import org.jspecify.annotations.Nullable;

/** A message from one rank to another, sent as an RDMA WRITE. Its ACKs carry it too, which leads them to its connection. */
final class RankMessage extends Message {
    static final int HEARTBEAT = -1;
    static final int REQUEST_TO_SEND = -2;

    private static final int FIRST_QP = 0x100;
    private static final long BUFFER_ADDRESS = 0x1000_0000;

    final RunningRank sender;
    final RunningRank receiver;
    final int tag;
    final int serviceLevel;
    final long orderKey;
    final long postedPs;

    /** Whether it aims outside the buffer that its key opens. */
    final boolean isStray;

    /** Of a request to send: the size of the message that waits for it. */
    long announcedBytes;

    // Set before its first packet is made. The receiver's thread keeps off the connection, which the sender's writes.
    private @Nullable RankConnection connection;
    private @Nullable RankResponder responder;

    Bond.@Nullable Ticket ticket;

    RankMessage(
            RunningRank sender,
            RunningRank receiver,
            long bytes,
            int tag,
            int serviceLevel,
            long orderKey,
            long postedPs) {
        super(Operation.RDMA_WRITE, bytes);
        this.sender = sender;
        this.receiver = receiver;
        this.tag = tag;
        this.serviceLevel = serviceLevel;
        this.orderKey = orderKey;
        this.postedPs = postedPs;
        this.isStray = sender.isMisaddressing() && !isControl();
    }

    /** Tells whether no program has posted it, so that no figure counts it. */
    boolean isControl() {
        return tag < 0;
    }

    RankMessage requestToSend() {
        RankMessage request = new RankMessage(sender, receiver, 0, REQUEST_TO_SEND, serviceLevel, orderKey, postedPs);
        request.announcedBytes = bytes;
        return request;
    }

    /** Returns the same message, for another connection. */
    RankMessage again() {
        return new RankMessage(sender, receiver, bytes, tag, serviceLevel, orderKey, postedPs);
    }

    @Override
    void finish(long nowPs, CompletionStatus status) {
        if (ticket != null) {
            ticket.bond().onFinished(nowPs, this, ticket, status);
        } else {
            sender.finish(nowPs, this, status == CompletionStatus.SUCCESS);
        }
    }

    void sendOn(RankConnection own) {
        connection = own;
        responder = own.responder;
    }

    @Override
    boolean arrive(long nowPs, int packet, AdapterPort port) {
        return port.packets.isAnswer(packet) ? takeAnswer(nowPs, packet, port) : takeData(nowPs, packet, port);
    }

    @Override
    long touch() {
        return endPsn + (responder == null ? 0 : 1);
    }

    @Override
    long touchEnd(boolean isAnswer) {
        return isAnswer
                ? Objects.requireNonNull(connection).touch()
                : Objects.requireNonNull(responder).touch();
    }

    @Override
    Sighting.Contents contents(Packets packets, int packet) {
        Sighting.Contents contents = new Sighting.Contents();
        contents.destinationQp = FIRST_QP + (packets.isAnswer(packet) ? receiver : sender).index();
        contents.remoteKey = FIRST_QP + sender.index();
        contents.remoteAddress = isStray ? 0 : BUFFER_ADDRESS;
        contents.lengthBytes = bytes;
        return contents;
    }

    private boolean takeData(long nowPs, int packet, AdapterPort port) {
        RankResponder end = Objects.requireNonNull(responder);
        if (!end.back.port().equals(port) && !receiver.livesAt(port)) {
            return false; // Two hosts have one LID.
        }
        end.take(nowPs, packet, port);
        return true;
    }

    private boolean takeAnswer(long nowPs, int packet, AdapterPort port) {
        RankConnection own = Objects.requireNonNull(connection);
        if (!own.path.port().equals(port) && !sender.livesAt(port)) {
            return false;
        }
        if (port.packets.opcode(packet) == Opcode.CONGESTION_NOTIFICATION) {
            own.slowDown(nowPs);
        } else {
            own.acknowledge(nowPs, port.packets.psn(packet), port.packets.syndrome(packet));
            if (own.isSpent(nowPs)) {
                sender.close(own);
            }
        }
        return true;
    }
}
