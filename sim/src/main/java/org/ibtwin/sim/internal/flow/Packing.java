package org.ibtwin.sim.internal.flow;

import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.wire.internal.Opcode;

/** What a message comes to in packets. The flow engine spreads all of it evenly over the message. */
record Packing(long payloadBytes, long wireBytes, long packets, long acks) {
    static int fullPacketBytes(SimulationSettings settings) {
        return Opcode.RC_RDMA_WRITE_MIDDLE.packetBytes(settings.mtuBytes());
    }

    /** As an RDMA WRITE on a reliable connection. */
    static Packing ofWrite(long bytes, SimulationSettings settings) {
        Packing packing = of(bytes, settings.mtuBytes(), Opcode.RC_RDMA_WRITE_MIDDLE, Opcode.RC_RDMA_WRITE_ONLY);
        return new Packing(
                bytes, packing.wireBytes, packing.packets, Math.ceilDiv(packing.packets, settings.ackEvery()));
    }

    /** As a part in a reduction, which is not acknowledged. */
    static Packing ofReduction(long bytes, SimulationSettings settings) {
        return of(bytes, settings.mtuBytes(), Opcode.UC_SEND_ONLY, Opcode.UC_SEND_ONLY);
    }

    int meanPayloadBytes() {
        return (int) Math.ceilDiv(payloadBytes, packets);
    }

    /** Returns how much of a total lies in the first so many bytes on the wire. */
    long part(long total, double ofWireBytes) {
        return ofWireBytes >= wireBytes ? total : (long) (total * (ofWireBytes / wireBytes));
    }

    /** Returns how much of a total lies between two places on the wire. */
    long between(long total, double fromBytes, double toBytes) {
        return toBytes <= fromBytes ? 0 : part(total, toBytes) - part(total, fromBytes);
    }

    private static Packing of(long bytes, int mtuBytes, Opcode full, Opcode only) {
        long fullPackets = Math.max(0, bytes - 1) / mtuBytes;
        long wireBytes =
                fullPackets * full.packetBytes(mtuBytes) + only.packetBytes((int) (bytes - fullPackets * mtuBytes));
        return new Packing(bytes, wireBytes, fullPackets + 1, 0);
    }
}
