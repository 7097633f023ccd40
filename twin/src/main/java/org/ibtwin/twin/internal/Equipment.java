package org.ibtwin.twin.internal;

import java.util.List;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;

/** Finds the cable or switch that a user wants to break, and says so if the name is that of something else. */
public record Equipment(NodeLookup lookup) {
    /** Expands a host list, but for what names one node: descriptions hold commas too. */
    public List<String> names(String list) {
        List<String> names = lookup.nodes(list).isEmpty() ? expand(list) : List.of(list);
        if (names.isEmpty()) {
            throw new InputException("the list of names is empty; write one such as spine[1-2]");
        }
        return names;
    }

    private List<String> expand(String list) {
        int colon = list.lastIndexOf(':');
        String node = list.substring(0, Math.max(0, colon));
        if (lookup.nodes(node).isEmpty()) {
            return HostList.expand(list);
        }
        String ports = list.substring(colon + 1);
        return ports.startsWith("[")
                ? HostList.expand(ports).stream().map(port -> node + ":" + port).toList()
                : List.of(list);
    }

    public Link cable(String portName) {
        return cabledPort(portName).link();
    }

    public Port cabledPort(String portName) {
        Port port = lookup.port(portName);
        if (!port.isLinked()) {
            throw new InputException(port + " has no cable; name a cabled port as NODE:PORT");
        }
        return port;
    }

    public List<Port> cabledPorts(String list) {
        return names(list).stream().map(this::cabledPort).distinct().toList();
    }

    public Node switchNamed(String name) {
        Node node = lookup.node(name);
        if (!node.isSwitch()) {
            throw new InputException(node + " is no switch; to cut off a host, pull its cable");
        }
        return node;
    }
}
