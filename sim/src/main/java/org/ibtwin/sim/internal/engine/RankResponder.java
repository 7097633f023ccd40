package org.ibtwin.sim.internal.engine;

import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.wire.internal.Syndrome;
import org.jspecify.annotations.Nullable;

/** The receiving end of a {@link RankConnection}. Only the receiver's thread uses it. */
final class RankResponder extends Responder {
    final Path back;

    private final RunningRank receiver;
    private final Tally tally;
    private final Path alternateBack;
    private @Nullable EarlyPackets early;
    private long latestSentPs;

    RankResponder(RunningRank receiver, Path back, Path alternateBack) {
        this.receiver = receiver;
        this.tally = receiver.tally;
        this.back = back;
        this.alternateBack = alternateBack;
    }

    long touch() {
        return expectedPsn + back.destinationLid();
    }

    void take(long nowPs, int packet, AdapterPort port) {
        Packets packets = port.packets;
        if (packets.has(packet, Packets.FECN)) {
            Path path = backFor(packet, port);
            path.port()
                    .answer(
                            nowPs,
                            packets.create(nowPs, packets.cargo(packet), path, Opcode.CONGESTION_NOTIFICATION, 0, 0));
        }
        if (packets.has(packet, Packets.ADAPTIVE)) {
            noteOrder(nowPs - packets.agePs(packet, nowPs));
        }
        receive(nowPs, packet, port);
    }

    @Override
    int execute(long nowPs, int packet, AdapterPort port) {
        Packets packets = port.packets;
        RankMessage message = (RankMessage) packets.cargo(packet);
        if (message.isStray) {
            return Syndrome.ACCESS_ERROR;
        }
        count(nowPs, packet, packets, message, expectedPsn);
        step(nowPs, message, port);
        return early == null ? Syndrome.ACK : stepOver(early, nowPs, packet, port);
    }

    @Override
    boolean keep(long nowPs, int packet, AdapterPort port) {
        Packets packets = port.packets;
        RankMessage message = (RankMessage) packets.cargo(packet);
        if (!packets.has(packet, Packets.ADAPTIVE) || !receiver.job.placesOutOfOrder || message.isStray) {
            return false;
        }
        early = early == null ? new EarlyPackets() : early;
        int ahead = Psn.ahead(packets.psn(packet), expectedPsn);
        if (ahead >= EarlyPackets.MOST) {
            early.noteDropped(expectedPsn + ahead);
            return false;
        }
        if (early.add(expectedPsn, ahead, message, packets.has(packet, Packets.ACK_REQUEST))) {
            count(nowPs, packet, packets, message, expectedPsn + ahead);
        }
        return true;
    }

    @Override
    void answer(long nowPs, int packet, AdapterPort port, int syndrome, long psn) {
        Path path = backFor(packet, port);
        path.port().answer(nowPs, port.packets.createAnswer(nowPs, port.packets.cargo(packet), path, syndrome, psn));
    }

    /**
     * Goes on to the next gap, and asks for it if it is of its own making. What was sent again for an earlier NAK may have
     * found no room either, and too few packets may be left to draw another.
     */
    private int stepOver(EarlyPackets kept, long nowPs, int packet, AdapterPort port) {
        while (kept.has(expectedPsn)) {
            if (kept.requestsAck(expectedPsn)) {
                port.packets.set(packet, Packets.ACK_REQUEST);
            }
            step(nowPs, kept.remove(expectedPsn), port);
        }
        if (!kept.mayHaveDropped(expectedPsn)) {
            return Syndrome.ACK;
        }
        kept.forgetDropped();
        return Syndrome.SEQUENCE_ERROR;
    }

    /** Sequence numbers could not tell a packet that was overtaken from one that was sent again. */
    private void noteOrder(long sentPs) {
        if (sentPs < latestSentPs) {
            tally.countReordered();
        }
        latestSentPs = Math.max(latestSentPs, sentPs);
    }

    private Path backFor(int packet, AdapterPort port) {
        boolean cameByFirst = back.port().equals(port) && port.packets.destinationLid(packet) == back.sourceLid();
        return cameByFirst ? back : alternateBack;
    }

    /** A bond may send a message twice, and its packets count once. */
    private void count(long nowPs, int packet, Packets packets, RankMessage message, long psn) {
        if (message.isControl()) {
            return;
        }
        int bytes = packets.payloadBytes(packet);
        Bond.Ticket ticket = message.ticket;
        if (ticket == null || ticket.bond().inbox.isNew(ticket.sequence(), Math.toIntExact(psn - message.firstPsn))) {
            tally.countPacket(bytes, packets.agePs(packet, nowPs));
        }
    }

    private void step(long nowPs, RankMessage message, AdapterPort port) {
        if (++expectedPsn != message.endPsn || message.tag == RankMessage.HEARTBEAT) {
            return;
        }
        if (message.ticket == null) {
            receiver.deliver(nowPs, message, port);
        } else {
            message.ticket.bond().inbox.take(nowPs, message, message.ticket.sequence(), port);
        }
    }
}
