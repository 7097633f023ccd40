package org.ibtwin.sim.internal.engine;

import java.util.Arrays;
import java.util.List;
import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.wire.internal.Operation;
import org.jspecify.annotations.Nullable;

/** A work request of a {@link QueuePair}, on its way. */
final class Request extends Message {
    final WorkRequest work;
    final QueuePair sender;
    final int destinationQp;

    private final int mtuBytes;
    private final @Nullable Path ownPath;

    Request(WorkRequest work, QueuePair sender, int destinationQp, int mtuBytes, @Nullable Path ownPath) {
        super(work.operation, work.bytes);
        this.work = work;
        this.sender = sender;
        this.destinationQp = destinationQp;
        this.mtuBytes = mtuBytes;
        this.ownPath = ownPath;
    }

    /** Returns where in the message a packet of it starts, or one of its answer. */
    long offsetOf(int psn) {
        return (long) packetsBefore(psn) * mtuBytes;
    }

    byte @Nullable [] payloadOf(Packets packets, int packet) {
        return slice(work.payload, offsetOf(packets.psn(packet)), packets.payloadBytes(packet));
    }

    /** Stores a packet of the answer to a READ or an atomic. Ends that disagree on the MTU find out here. */
    CompletionStatus takeAnswer(Packets packets, int packet, Reply reply) {
        long offset = offsetOf(packets.psn(packet));
        boolean fits = operation.isAtomic()
                ? reply.operation == Operation.ATOMIC_ACKNOWLEDGE
                : reply.operation == Operation.RDMA_READ_RESPONSE
                        && packets.payloadBytes(packet) == Math.min(mtuBytes, bytes - offset);
        if (!fits) {
            return CompletionStatus.BAD_RESPONSE;
        }
        if (!work.into.isWritable()) {
            return CompletionStatus.LOCAL_PROTECTION_ERROR;
        }
        byte[] data = reply.dataOf(packets, packet);
        if (data != null) {
            work.into.write(offset, data);
        }
        return CompletionStatus.SUCCESS;
    }

    static byte @Nullable [] slice(byte @Nullable [] all, long offset, int bytes) {
        return all == null ? null : Arrays.copyOfRange(all, (int) offset, (int) offset + bytes);
    }

    @Override
    Path pathOn(Connection connection) {
        return ownPath == null ? connection.path : ownPath;
    }

    @Override
    void finish(long nowPs, CompletionStatus status) {
        sender.finish(nowPs, work, status);
    }

    @Override
    boolean arrive(long nowPs, int packet, AdapterPort port) {
        List<QueuePair> addressees = port.packets.hasGrh(packet)
                ? port.queuePairs.members(port.packets.destinationLid(packet))
                : port.queuePairs.numbered(destinationQp);
        addressees.forEach(pair -> pair.receive(nowPs, packet, port, this));
        return !addressees.isEmpty();
    }

    @Override
    Sighting.Contents contents(Packets packets, int packet) {
        long offset = offsetOf(packets.psn(packet));
        Sighting.Contents contents = new Sighting.Contents();
        contents.destinationQp = destinationQp;
        contents.sourceQp = sender.number();
        contents.grh = work.grh;
        contents.qkey = work.qkey;
        contents.remoteAddress = work.remoteAddress + offset;
        contents.remoteKey = work.remoteKey;
        contents.lengthBytes = bytes - offset;
        contents.immediate = work.immediate;
        contents.swapOrAdd = work.swapOrAdd;
        contents.compare = work.compare;
        contents.payload = payloadOf(packets, packet);
        return contents;
    }
}
