package org.ibtwin.twin.internal.emulation;

import java.util.List;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.Subnet;

/** Breaks and mends a live subnet, by the names that users give. Doing either twice changes nothing. */
public final class Faults {
    private final Subnet subnet;
    private final NodeLookup lookup;

    Faults(Subnet subnet, NodeLookup lookup) {
        this.subnet = subnet;
        this.lookup = lookup;
    }

    public void setLink(String portName, boolean up) {
        Port port = lookup.port(portName);
        if (!port.isLinked()) {
            throw new InputException(port + " has no cable; name a cabled port as NODE:PORT");
        }
        if (up) {
            subnet.restore(port.link());
        } else {
            subnet.cut(port.link());
        }
    }

    public void setSwitch(String name, boolean up) {
        Node node = lookup.node(name);
        if (!node.isSwitch()) {
            throw new InputException(node + " is no switch; to cut off a host, pull its cable");
        }
        if (up) {
            subnet.restore(node);
        } else {
            subnet.fail(node);
        }
    }

    List<Link> pulledCables() {
        return subnet.fabric().links().stream().filter(subnet::isCut).toList();
    }

    List<Node> failedSwitches() {
        return subnet.fabric().switches().stream().filter(subnet::isFailed).toList();
    }
}
