package org.ibtwin.sim.internal.flow;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.internal.Arbitration;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.TrafficTables;
import org.ibtwin.sim.internal.engine.LongCables;
import org.ibtwin.wire.internal.PortState;
import org.jspecify.annotations.Nullable;

/** A cabled port and the direction of its link that leads away from it: its settings, its capacity and its counters. */
final class Pipe {
    final Port port;

    /** In bytes on the wire per picosecond. */
    final Resource resource = new Resource(0);

    /** From a bit leaving until the far node can act on it. */
    final long delayPs;

    private final long roundTripPs;
    private final @Nullable HostEnd sender;
    private final @Nullable HostEnd receiver;
    private final Map<Loss.Cause, Double> lostPackets = new EnumMap<>(Loss.Cause.class);

    private LinkRate rate;
    private boolean isActive;
    private boolean isArmed;
    private double bytePs;
    private @Nullable PKeys inboundFilter;
    private @Nullable PKeys outboundFilter;
    private @Nullable Arbitration arbitration;
    private int lanesUsed;

    private double sentBytes;
    private double sentPackets;
    private double busyPs;

    Pipe(Port port, long delayPs, long roundTripPs, @Nullable HostEnd sender, @Nullable HostEnd receiver) {
        this.sender = sender;
        this.receiver = receiver;
        this.port = port;
        this.rate = port.link().rate();
        this.delayPs = delayPs;
        this.roundTripPs = roundTripPs;
    }

    /** Takes over the port's state and settings. */
    void adopt(Subnet subnet) {
        TrafficTables tables = subnet.trafficTables();
        isActive = subnet.state(port) == PortState.ACTIVE;
        isArmed = subnet.state(port) == PortState.ARMED;
        rate = subnet.rate(port.link());
        bytePs = 8e3 / rate.dataGbps();
        inboundFilter = tables.inboundFilter(port);
        outboundFilter = tables.outboundFilter(port);
        arbitration = tables.arbitration(port);
    }

    double capacity(LongCables limit) {
        return limit.bytesPerPs(bytePs, roundTripPs);
    }

    /** Returns the time from the start of a packet until its credit is back, if it does not wait at the far end. */
    double creditLoopPs(int packetBytes) {
        return roundTripPs + packetBytes * bytePs;
    }

    /** Returns how much of the capacity each byte of a message takes, which is above 1 where a host is slower. */
    double cost(Packing packing) {
        double hostPs = Math.max(
                sender == null ? 0 : sender.sendingPs(packing, bytePs),
                receiver == null ? 0 : receiver.storingPs(packing));
        double cost = hostPs * resource.capacity / packing.wireBytes();
        return cost > Resource.SLACK ? cost : 1;
    }

    boolean isActive() {
        return isActive;
    }

    /** An armed port takes packets in before it may send any. */
    boolean accepts() {
        return isActive || isArmed;
    }

    double bytePs() {
        return bytePs;
    }

    boolean letsIn(int pkey) {
        return inboundFilter == null || inboundFilter.letsIn(pkey);
    }

    boolean letsOut(int pkey) {
        return outboundFilter == null || outboundFilter.letsOut(pkey);
    }

    /** Notes that traffic wants a lane, and tells whether the port ever serves it. */
    boolean takeLane(int lane) {
        if (arbitration == null) {
            return true;
        }
        lanesUsed |= 1 << lane;
        if (Integer.bitCount(lanesUsed) > 1 && !arbitration.treatsAlike(lanesUsed)) {
            throw Unmodelled.refusal("arbitration between lanes, such as that at " + port);
        }
        return Stream.concat(arbitration.high().stream(), arbitration.low().stream())
                .anyMatch(entry -> entry.lane() == lane);
    }

    void countSent(double bytes, double packets, double busyBytes) {
        sentBytes += bytes;
        sentPackets += packets;
        busyPs += busyBytes * bytePs;
    }

    void countBusy(double ps) {
        busyPs += ps;
    }

    void countLost(Loss.Cause cause, double packets) {
        lostPackets.merge(cause, packets, Double::sum);
    }

    PortTraffic traffic(Pipe back) {
        return new PortTraffic(
                port,
                rate,
                Math.round(sentPackets),
                Math.round(sentBytes),
                Math.round(back.sentPackets),
                Math.round(back.sentBytes),
                lost(Loss.Cause.REJECTED),
                lost(Loss.Cause.DISCARDED),
                back.lost(Loss.Cause.CUT_OFF),
                lost(Loss.Cause.BAD_KEY),
                Math.round(busyPs),
                0,
                lostPackets.isEmpty() ? Map.of() : errors());
    }

    private Map<PortCounter, Long> errors() {
        Map<PortCounter, Long> errors = new EnumMap<>(PortCounter.class);
        errors.put(PortCounter.RCV_CONSTRAINT_ERRORS, lost(Loss.Cause.FILTERED_IN));
        errors.put(PortCounter.XMIT_CONSTRAINT_ERRORS, lost(Loss.Cause.FILTERED_OUT));
        errors.values().removeIf(count -> count == 0);
        return errors;
    }

    private long lost(Loss.Cause cause) {
        return lostPackets.isEmpty() ? 0 : Math.round(lostPackets.getOrDefault(cause, 0.0));
    }
}
