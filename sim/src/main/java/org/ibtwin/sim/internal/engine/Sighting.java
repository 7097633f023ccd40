package org.ibtwin.sim.internal.engine;

import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.packet.Packet;
import org.ibtwin.wire.internal.packet.PacketField;
import org.jspecify.annotations.Nullable;

/**
 * A packet as its first bit enters a link.
 *
 * @param migrationRequest the BTH's bit, which is set unless a queue pair is armed with a second path, or getting so
 * @param damaged whether it will arrive with a bad CRC
 */
public record Sighting(
        long timePs,
        Port from,
        int lane,
        int serviceLevel,
        int sourceLid,
        int destinationLid,
        Opcode opcode,
        int pkey,
        int psn,
        boolean requestsAck,
        boolean migrationRequest,
        boolean fecn,
        boolean becn,
        boolean damaged,
        int syndrome,
        int payloadBytes,
        Contents contents) {

    /** The fields of the extended headers, of which the opcode says which count. Only captures make these. */
    public static final class Contents {
        public int destinationQp;
        public int sourceQp;
        public int qkey;
        public long remoteAddress;
        public int remoteKey;
        public long lengthBytes;

        /** Or the key to invalidate. */
        public int immediate;

        public long swapOrAdd;
        public long compare;
        public long original;
        public int messageCount;

        public byte @Nullable [] grh;

        /** Null if the traffic has sizes and no bytes. */
        public byte @Nullable [] payload;
    }

    /** Returns it as bytes, with valid checksums. Traffic that has only sizes carries zeros. */
    public Packet toPacket() {
        Struct payload = contents.payload == null ? Struct.zeros(payloadBytes) : Struct.over(contents.payload);
        Packet packet = contents.grh == null
                ? Packet.local(opcode, payload)
                : Packet.global(Struct.over(contents.grh), opcode, payload);
        return packet.set(PacketField.VIRTUAL_LANE, lane)
                .set(PacketField.SERVICE_LEVEL, serviceLevel)
                .set(PacketField.DESTINATION_LID, destinationLid)
                .set(PacketField.SOURCE_LID, sourceLid)
                .set(PacketField.MIGRATED, migrationRequest)
                .set(PacketField.P_KEY, pkey)
                .set(PacketField.FECN, fecn)
                .set(PacketField.BECN, becn)
                .set(PacketField.DESTINATION_QP, contents.destinationQp)
                .set(PacketField.ACK_REQUEST, requestsAck)
                .set(PacketField.PSN, psn)
                .setIfPresent(PacketField.Q_KEY, contents.qkey)
                .setIfPresent(PacketField.SOURCE_QP, contents.sourceQp)
                .setIfPresent(PacketField.ADDRESS, contents.remoteAddress)
                .setIfPresent(PacketField.R_KEY, contents.remoteKey)
                .setIfPresent(PacketField.DMA_BYTES, contents.lengthBytes)
                .setIfPresent(PacketField.ATOMIC_ADDRESS, contents.remoteAddress)
                .setIfPresent(PacketField.ATOMIC_R_KEY, contents.remoteKey)
                .setIfPresent(PacketField.SWAP_OR_ADD, contents.swapOrAdd)
                .setIfPresent(PacketField.COMPARE, contents.compare)
                .setIfPresent(PacketField.SYNDROME, syndrome)
                .setIfPresent(PacketField.MSN, contents.messageCount)
                .setIfPresent(PacketField.ORIGINAL_VALUE, contents.original)
                .setIfPresent(PacketField.IMMEDIATE, contents.immediate)
                .setIfPresent(PacketField.INVALIDATED_R_KEY, contents.immediate)
                .seal();
    }

    static Sighting of(long nowPs, Port from, Packets packets, int packet) {
        return new Sighting(
                nowPs,
                from,
                packets.lane(packet),
                packets.serviceLevel(packet),
                packets.sourceLid(packet),
                packets.destinationLid(packet),
                packets.opcode(packet),
                packets.pkey(packet),
                packets.psn(packet),
                packets.has(packet, Packets.ACK_REQUEST),
                !packets.has(packet, Packets.ARMED),
                packets.has(packet, Packets.FECN),
                packets.opcode(packet) == Opcode.CONGESTION_NOTIFICATION,
                packets.has(packet, Packets.DAMAGED | Packets.MARKED_BAD),
                packets.syndrome(packet),
                packets.payloadBytes(packet),
                packets.cargo(packet).contents(packets, packet));
    }
}
