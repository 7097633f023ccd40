package org.ibtwin.sim.internal.engine;

import org.ibtwin.fabric.Port;

/**
 * A way from a port to a LID, as an address handle or a path record gives it.
 *
 * @param pkeyIndex the entry of the port's table that packets carry
 */
public record Address(Port port, int destinationLid, int serviceLevel, int pkeyIndex) {}
