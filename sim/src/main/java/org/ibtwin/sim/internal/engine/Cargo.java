package org.ibtwin.sim.internal.engine;

/** What a packet is a part of. Every thread that the packet visits may read it, but only what no longer changes. */
abstract class Cargo {
    /** Takes in one of its packets at an adapter. Returns false if nobody there wants it. */
    abstract boolean arrive(long nowPs, int packet, AdapterPort port);

    /** Returns what one of its packets says beyond the fields that {@link Packets} keeps. */
    abstract Sighting.Contents contents(Packets packets, int packet);

    /** Returns how many packets of its message come before this one. Without messages, that is as good as endless. */
    int packetsBefore(int psn) {
        return Integer.MAX_VALUE;
    }

    /** Reads what {@link #arrive} will need, for the {@link Prefetcher}. */
    long touch() {
        return 0;
    }

    /** Reads from the end of its connection that takes one of its packets in. */
    long touchEnd(boolean isAnswer) {
        return 0;
    }
}
