package org.ibtwin.routing.trace;

import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;

/** One link that a packet crosses: it leaves one node by {@code out}, on a virtual lane. */
public record Hop(Port out, int virtualLane) {
    /** Returns the port by which the packet enters the next node. */
    public Port in() {
        return out.peer();
    }

    public Link link() {
        return out.link();
    }
}
