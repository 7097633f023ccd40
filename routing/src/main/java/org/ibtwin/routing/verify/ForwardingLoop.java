package org.ibtwin.routing.verify;

import java.util.List;
import org.ibtwin.fabric.Port;

/**
 * Entries that send packets round in a circle.
 *
 * @param ports the ports that the packets leave by; the last leads back to the switch of the first
 * @param example packets that end up there
 */
public record ForwardingLoop(List<Port> ports, Flow example) {
    public ForwardingLoop {
        ports = List.copyOf(ports);
    }
}
