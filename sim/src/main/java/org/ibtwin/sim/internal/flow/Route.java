package org.ibtwin.sim.internal.flow;

import java.util.BitSet;
import java.util.List;

/**
 * The path of a connection's data, and that of its ACKs.
 *
 * @param branches the ways among which adaptive routing divides the data; none if there is no choice, or some is lost
 * @param isAdaptive whether packets may overtake, so that the receiver takes a gap for no loss
 */
record Route(Path out, List<Branch> branches, Path back, boolean isAdaptive) {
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
