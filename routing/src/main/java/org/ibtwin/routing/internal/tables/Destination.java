package org.ibtwin.routing.internal.tables;

import org.ibtwin.fabric.Port;

/**
 * One valid LID of an end port.
 *
 * @param switchIndex the last switch on the way there
 * @param exitPort the port number that this switch's entry must hold
 */
public record Destination(Port port, int lid, int switchIndex, int exitPort) {
    public boolean isHost() {
        return EndPorts.isHost(port);
    }

    public boolean isBaseLid() {
        return lid == port.lid();
    }
}
