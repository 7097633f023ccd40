package org.ibtwin.sim.internal;

import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A Get or Set, as an attribute's agent sees it.
 *
 * @param arrival the port that it came in by
 * @param update the value to set, or null for a Get
 * @param answer zeros, for the agent to fill with the attribute as it then is
 */
record Smp(Port arrival, int modifier, @Nullable Struct update, Struct answer) {
    Node node() {
        return arrival.node();
    }

    /** Returns the port that a number in the modifier means, if any. Only a switch heeds the number. */
    @Nullable
    Port switchPortOrArrival(int number) {
        if (!node().isSwitch()) {
            return arrival;
        }
        return node().hasPort(number) ? node().port(number) : null;
    }

    /** Returns the port of a number, if any. Where there is no port 0, that number means the arrival port. */
    static @Nullable Port select(Port arrival, int number) {
        if (arrival.node().hasPort(number)) {
            return arrival.node().port(number);
        }
        return number == 0 ? arrival : null;
    }
}
