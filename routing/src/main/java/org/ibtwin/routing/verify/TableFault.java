package org.ibtwin.routing.verify;

import org.ibtwin.fabric.Node;
import org.ibtwin.routing.trace.Outcome;

/**
 * The entries of one switch that lose packets in the same way.
 *
 * @param port the port number that the entries hold; 255 where they are missing
 * @param entries how many there are
 * @param lost the paths that end at them
 * @param example one of those paths, between hosts if any is
 */
public record TableFault(Node switchNode, int port, Outcome outcome, int entries, PathCounts lost, Flow example) {}
