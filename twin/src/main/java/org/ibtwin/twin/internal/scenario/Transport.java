package org.ibtwin.twin.internal.scenario;

import java.util.OptionalInt;
import org.ibtwin.sim.internal.Failover;

/**
 * How the connections of an {@link Activity} are set up.
 *
 * @param pkey if absent, each port uses the first of its table
 * @param serviceLevel if absent, that which the routes give each path
 * @param queueDepth how many messages a rank may have unfinished; if absent, any number
 */
public record Transport(OptionalInt pkey, OptionalInt serviceLevel, Failover failover, OptionalInt queueDepth) {
    /** Level n travels on lane n, and links have eight data lanes. */
    private static final int HIGHEST_SERVICE_LEVEL = 7;

    public static Transport defaults() {
        return new Transport(OptionalInt.empty(), OptionalInt.empty(), Failover.none(), OptionalInt.empty());
    }

    public static OptionalInt parseServiceLevel(String text) {
        return OptionalInt.of(Value.count(text, 0, HIGHEST_SERVICE_LEVEL));
    }

    public Transport withFailover(Failover changed) {
        return new Transport(pkey, serviceLevel, changed, queueDepth);
    }
}
