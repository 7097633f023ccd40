package org.ibtwin.sim.internal.flow;

import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.EarlyPackets;

/**
 * A loss under adaptive routing. The receiver keeps what comes after it, and asks for it only when it has no more room.
 *
 * @param atBytes its place in the stream
 */
record Hole(long sincePs, double atBytes, double roomBytes) {
    static double roomBytes(SimulationSettings settings) {
        return (double) EarlyPackets.MOST * Packing.fullPacketBytes(settings);
    }

    boolean isNoticedBy(double arrivedBytes) {
        return arrivedBytes - atBytes >= roomBytes;
    }

    /** Returns when the room ran out, at the mean rate since the loss. */
    long noticedPs(long nowPs, double arrivedBytes) {
        return sincePs + (long) ((nowPs - sincePs) * roomBytes / (arrivedBytes - atBytes));
    }
}
