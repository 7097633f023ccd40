package org.ibtwin.sim;

import java.util.Locale;

/** A way to move traffic. */
public enum SimulationEngine {
    /** Packet by packet, with buffers and credits. Its work grows with the bytes. */
    PACKET,

    /** As fluid that shares links max-min fairly, with no congestion that spreads. Its work grows with the messages. */
    FLOW;

    /** Returns the name that users write, such as {@code flow}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
