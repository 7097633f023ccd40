package org.ibtwin.sim;

import java.util.Map;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.wire.internal.Headers;

/**
 * What one port did in a run. Bytes count from the LRH to the VCRC, and ACKs count like any packet.
 *
 * @param finalRate that of its link at the end, which a fault or a poor signal may have changed
 * @param rejectedPackets those that came in here and had no route, went round a loop, or were for another adapter
 * @param discardedPackets those that should have left here, but found the port down or waited too long
 * @param cutOffPackets those that were on their way here when the link went down, which no standard counter shows
 * @param wrongKeyPackets those that this adapter dropped for their partition key, which no performance counter shows
 * @param busyPs how long it spent sending
 * @param blockedPs how long it had packets to send and no credit for any
 * @param errors those counters of bad signals, bad packets and bad keys that are above 0
 */
public record PortTraffic(
        Port port,
        LinkRate finalRate,
        long sentPackets,
        long sentBytes,
        long receivedPackets,
        long receivedBytes,
        long rejectedPackets,
        long discardedPackets,
        long cutOffPackets,
        long wrongKeyPackets,
        long busyPs,
        long blockedPs,
        Map<PortCounter, Long> errors) {
    public PortTraffic {
        errors = Map.copyOf(errors);
    }

    /**
     * Returns a standard counter, in 64 bits. A tick of PortXmitWait is the time of one byte on one physical lane;
     * real devices differ in theirs.
     */
    public long counter(PortCounter counter) {
        return switch (counter) {
            case XMIT_DATA_WORDS -> words(sentBytes, sentPackets);
            case RCV_DATA_WORDS -> words(receivedBytes, receivedPackets);
            case XMIT_PACKETS -> sentPackets;
            case RCV_PACKETS -> receivedPackets;
            case XMIT_WAIT_TICKS ->
                (long) (blockedPs * port.link().rate().speed().laneDataGbps() / 8e3);
            case RCV_SWITCH_RELAY_ERRORS -> port.node().isSwitch() ? rejectedPackets : 0;
            case XMIT_DISCARDS -> discardedPackets;
            default -> errors.getOrDefault(counter, 0L);
        };
    }

    /** Returns the packets that ended here short of their goal, for whatever cause. */
    long lostPackets() {
        return rejectedPackets
                + discardedPackets
                + cutOffPackets
                + wrongKeyPackets
                + counter(PortCounter.RCV_ERRORS)
                + counter(PortCounter.RCV_CONSTRAINT_ERRORS)
                + counter(PortCounter.XMIT_CONSTRAINT_ERRORS);
    }

    private static long words(long bytes, long packets) {
        return (bytes - packets * Headers.VCRC_BYTES) / 4;
    }
}
