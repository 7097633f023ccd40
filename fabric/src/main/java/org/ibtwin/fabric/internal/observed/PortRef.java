package org.ibtwin.fabric.internal.observed;

import org.ibtwin.fabric.Port;

/** How a file names a port, which {@link Places} finds in a fabric. */
public record PortRef(NodeRef node, int number) {
    /** The number of a port that the file does not number. */
    public static final int UNNUMBERED = -1;

    public static PortRef of(Port port) {
        return NodeRef.of(port.node())
                .withPortGuid(port.guid())
                .withLid(port.lid())
                .port(port.number());
    }

    @Override
    public String toString() {
        return number == UNNUMBERED ? node.toString() : node + ":" + number;
    }
}
