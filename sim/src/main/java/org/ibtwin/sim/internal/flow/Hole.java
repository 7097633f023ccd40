package org.ibtwin.sim.internal.flow;

import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.EarlyPackets;

/**
 * A loss under adaptive routing. The receiver keeps what comes after it, and asks for it only when it has no more room.
 *
 * @param noticedAtBytes how far the stream has come by then
 */
record Hole(long sincePs, double noticedAtBytes) {
    static double roomBytes(SimulationSettings settings) {
        return (double) EarlyPackets.MOST * Packing.fullPacketBytes(settings);
    }

    /** The room is one of sequence numbers, so what is lost uses it up too. */
    Hole widenedBy(double lostBytes) {
        return new Hole(sincePs, noticedAtBytes - lostBytes);
    }
}
