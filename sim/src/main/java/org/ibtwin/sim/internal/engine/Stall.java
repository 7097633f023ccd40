package org.ibtwin.sim.internal.engine;

import java.util.Comparator;

/**
 * A time in which packets from one rank to another were lost, and nothing new was acknowledged. It ends with the next
 * ACK, or when the connection fails. Times are by the network's clock.
 */
public record Stall(int sourceRank, int destinationRank, long startPs, long endPs) {
    /** Leaves no ties, so that the longest does not depend on the threads. */
    static final Comparator<Stall> BY_LENGTH = Comparator.comparingLong(Stall::lengthPs)
            .thenComparingLong(Stall::startPs)
            .thenComparingInt(Stall::sourceRank)
            .thenComparingInt(Stall::destinationRank);

    /** Longer than a NAK takes to mend a stray error, and shorter than any manager takes to reroute. */
    private static final long OUTAGE_PS = 100_000_000;

    /** Tells whether its end counts as a recovery, even with no timeout. */
    public boolean isOutage() {
        return lengthPs() >= OUTAGE_PS;
    }

    public long lengthPs() {
        return endPs - startPs;
    }
}
