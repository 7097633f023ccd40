package org.ibtwin.sim.internal.engine;

/**
 * One way out of an adapter, and what the headers of its packets say.
 *
 * @param flags those of {@link Packets} that each packet starts with
 */
record Path(AdapterPort port, int sourceLid, int destinationLid, int serviceLevel, int pkey, int flags) {
    Path withFlags(int others) {
        return new Path(port, sourceLid, destinationLid, serviceLevel, pkey, others);
    }
}
