package org.ibtwin.routing.internal.auto;

import org.ibtwin.fabric.Port;

/**
 * An end port, as the switches see it.
 *
 * @param home the index of the switch that delivers its packets
 * @param exit the port of that switch which they leave by
 * @param weight the rate of its link, as a multiple of the usual host's; 0 if it is no host
 */
record Target(int home, int exit, int baseLid, int lidCount, float weight) {
    /** Describes the end port behind a port of a switch. Port 0 stands for the switch itself. */
    static Target behind(Port exit, float weight) {
        Port end = exit.number() == 0 ? exit : exit.peer();
        return new Target(exit.node().switchIndex(), exit.number(), end.lid(), end.lidCount(), weight);
    }
}
