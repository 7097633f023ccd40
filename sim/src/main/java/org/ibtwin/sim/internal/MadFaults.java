package org.ibtwin.sim.internal;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.ibtwin.wire.internal.Datagram;

/** What befalls a MAD on its way in simulated time, beyond what the links and tables do to it. */
@FunctionalInterface
public interface MadFaults {
    /** Returns the added delay of each copy that arrives: none if the MAD is lost, and two if it is duplicated. */
    long[] delaysPs(Datagram datagram);

    static MadFaults none() {
        return _ -> new long[] {0};
    }

    /** Loses, duplicates and delays MADs, each by a chance of 0 to 1. Requests and responses take their own chances. */
    static MadFaults random(long seed, double loss, double duplication, double delay, long maxDelayPs) {
        SplittableRandom random = new SplittableRandom(seed);
        return _ -> {
            if (random.nextDouble() < loss) {
                return new long[0];
            }
            long[] delaysPs = new long[random.nextDouble() < duplication ? 2 : 1];
            Arrays.setAll(delaysPs, _ -> random.nextDouble() < delay ? random.nextLong(maxDelayPs + 1) : 0);
            return delaysPs;
        };
    }
}
