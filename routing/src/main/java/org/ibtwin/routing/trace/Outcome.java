package org.ibtwin.routing.trace;

/** How a packet's way ends. */
public enum Outcome {
    DELIVERED,
    /** A switch has no entry for the LID. */
    NO_ENTRY,
    /** The packet is to leave by a port that has no link. */
    DEAD_PORT,
    /** An entry names a port that the switch does not have. */
    NO_SUCH_PORT,
    /** The packet reaches an end port that it is not meant for. */
    MISDELIVERED,
    /** The packet comes back to a switch that it has crossed. */
    LOOP
}
