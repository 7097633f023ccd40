package org.ibtwin.sim.internal.flow;

import java.util.BitSet;

/**
 * The path of a connection's data, and that of its ACKs.
 *
 * @param isAdaptive whether packets may overtake, so that the receiver takes a gap for no loss
 */
record Route(Path out, Path back, boolean isAdaptive) {
    boolean isWhole() {
        return out.arrives() && back.arrivesInPart(); // Each ACK stands for all before it.
    }

    boolean dependsOn(BitSet nodes) {
        return out.dependsOn(nodes) || back.dependsOn(nodes);
    }

    long roundTripPs() {
        return out.latencyPs() + back.latencyPs();
    }
}
