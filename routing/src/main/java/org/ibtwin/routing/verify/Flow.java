package org.ibtwin.routing.verify;

import org.ibtwin.fabric.Port;

/** Packets from one end port to one LID of another. */
public record Flow(Port source, Port destination, int lid) {}
