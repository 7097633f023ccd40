package org.ibtwin.sim.internal.engine;

import java.util.Comparator;
import java.util.Optional;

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

    /** Longer than a round trip under load, and shorter than any manager takes to reroute. */
    public static final long LONG_PS = 100_000_000;

    /** Returns its end as an event, unless a NAK has ended it soon. */
    public Optional<PathEvent> recovery(boolean hasTimedOut) {
        PathEvent.Kind kind = hasTimedOut ? PathEvent.Kind.RESUMED : PathEvent.Kind.MENDED;
        return hasTimedOut || lengthPs() >= LONG_PS
                ? Optional.of(new PathEvent(endPs, kind, sourceRank, destinationRank, startPs))
                : Optional.empty();
    }

    public long lengthPs() {
        return endPs - startPs;
    }
}
