package org.ibtwin.routing.internal.classic;

import java.util.Comparator;
import java.util.List;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;

/** How an engine picks among equal next hops. */
interface PortChooser {
    /** Returns the order in which the switches' end ports are to be routed. */
    Comparator<Node> switchOrder();

    /** Sets the entries for the end ports of one switch, in all other switches. */
    void route(List<Port> endPorts, NextHops nextHops, ForwardingTables.Builder tables);
}
