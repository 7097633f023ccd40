package org.ibtwin.sim.internal.flow;

import java.util.List;

/** What one {@link Pump} takes of the links. While it is held, it tells the pump of each new rate. */
interface Claim {
    /** Takes on another message, if that can go on with the same flows. */
    boolean tryToServe(Route route, Packing packing);

    /** Asks for a rate, or repeats the one that it has. */
    void hold();

    /** Leaves the links to others. */
    void release();

    /** Moves the counters of the ports by what has been sent since the last call. */
    void count(double bytes, double packets);

    /** Returns the packets that must get through queues before what has been sent so far has arrived. */
    default List<Ticket> tickets() {
        return List.of();
    }

    /** Returns how far its sender has run ahead, which a claim that takes its place goes on from. */
    default double piledBytes() {
        return 0;
    }
}
