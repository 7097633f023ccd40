package org.ibtwin.sim.internal.flow;

import org.ibtwin.fabric.Host;
import org.ibtwin.sim.internal.host.HostInterface;
import org.ibtwin.sim.internal.host.HostLinkEnd;
import org.ibtwin.sim.internal.host.HostTimes;

/** What lies behind a host's port. All jobs that use the port share it. */
final class HostEnd {
    final Host machine;
    final HostInterface host;
    final HostLinkEnd linkEnd = new HostLinkEnd();

    /** Sprays from here can run further ahead once another message has left the link, even if no rate changes. */
    final Reviews whenMessageEnds = new Reviews();

    private HostTimes knownTimes;

    HostEnd(Host machine, HostInterface host) {
        if (host.times().coalesces()) {
            throw Unmodelled.refusal("interrupts and their coalescing");
        }
        this.machine = machine;
        this.host = host;
        this.knownTimes = host.times();
    }

    /** Tells whether a fault has changed the host since this was last asked. */
    boolean hasChanged() {
        boolean hasChanged = !knownTimes.equals(host.times());
        knownTimes = host.times();
        return hasChanged;
    }

    /** Returns how long a message holds the port that sends it, since each packet takes its wire time or its DMA's. */
    double sendingPs(Packing packing, double bytePs) {
        double packetPs = bytePs * packing.wireBytes() / packing.packets();
        int payloadBytes = packing.meanPayloadBytes();
        long slowPackets = Math.min(packing.packets(), 1 + knownTimes.dmaStartBytes() / Math.max(1, payloadBytes));
        double ps = (packing.packets() - slowPackets) * Math.max(packetPs, (double) knownTimes.storePs(payloadBytes));
        for (long packet = 0; packet < slowPackets; packet++) {
            ps += Math.max(packetPs, payloadBytes == 0 ? 0 : (double) knownTimes.dmaPs(packet, payloadBytes));
        }
        return ps;
    }

    /** Returns how long it takes to write a message to memory. */
    double storingPs(Packing packing) {
        return (double) packing.packets() * knownTimes.storePs(packing.meanPayloadBytes());
    }
}
