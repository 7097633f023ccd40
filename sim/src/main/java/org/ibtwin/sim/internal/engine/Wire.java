package org.ibtwin.sim.internal.engine;

import org.ibtwin.fabric.LinkRate;

/** How long a link takes to send packets. All links of one rate share one. */
final class Wire {
    /** The time of a byte is not a whole number of picoseconds at every rate. */
    private static final int FRACTION_BITS = 20;

    final LinkRate rate;

    private final long scaledBytePs;
    private final int extraBytes;

    Wire(LinkRate rate, double dataGbps, int extraBytes) {
        this.rate = rate;
        this.scaledBytePs = Math.round(8e3 / dataGbps * (1 << FRACTION_BITS));
        this.extraBytes = extraBytes;
    }

    long serialisationPs(int wireBytes) {
        return ((wireBytes + extraBytes) * scaledBytePs + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS;
    }

    long busyPs(long packets, long wireBytes) {
        return Math.round((double) (wireBytes + packets * extraBytes) * scaledBytePs / (1 << FRACTION_BITS));
    }

    boolean isSlowerThan(Wire other) {
        return scaledBytePs > other.scaledBytePs;
    }
}
