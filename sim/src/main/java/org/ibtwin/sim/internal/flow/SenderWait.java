package org.ibtwin.sim.internal.flow;

import org.jspecify.annotations.Nullable;

/** How much longer a rank's messages take to leave than they would with nothing but its own link and host in the way. */
final class SenderWait {
    private final Pipe link;
    private int sending;
    private long sincePs;
    private long activePs;
    private double neededPs;

    // Most messages are as large as the one before.
    private @Nullable Packing paced;
    private double bytePs;

    SenderWait(Pipe link) {
        this.link = link;
    }

    void start(long nowPs) {
        sincePs = sending++ == 0 ? nowPs : sincePs;
    }

    void stop(long nowPs, Packing packing, double sentBytes) {
        activePs += --sending == 0 ? nowPs - sincePs : 0;
        if (paced == null || paced.payloadBytes() != packing.payloadBytes()) {
            paced = packing;
            bytePs = link.cost(packing) / link.resource.capacity;
        }
        neededPs += sentBytes * bytePs;
    }

    /** Must follow each change to the link or the host. */
    void forgetPace() {
        paced = null;
    }

    /** It is too low while messages are under way. */
    double ps() {
        return activePs - neededPs;
    }

    /** Returns its share of a time, which is taken to be no less than that spent sending. */
    double shareOf(long wholePs) {
        return ps() / Math.max(1, Math.max(activePs, wholePs));
    }
}
