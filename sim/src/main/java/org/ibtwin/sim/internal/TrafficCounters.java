package org.ibtwin.sim.internal;

import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;

/** Where the performance agents get their numbers. */
@FunctionalInterface
public interface TrafficCounters {
    /**
     * Returns the total of a cabled port since the start. It never falls: the agents apply resets and limits. They also
     * add to {@code LINK_DOWNED} each time that the subnet takes the link down.
     */
    long total(Port port, PortCounter counter);
}
