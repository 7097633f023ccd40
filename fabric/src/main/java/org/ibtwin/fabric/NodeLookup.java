package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.NodeIndex.Match;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.NearNames;

/**
 * Finds what a user means. A node goes by its {@link Node#name()}, alias, description, host name, GUID or LID; case
 * and a host's domain matter only where they tell nodes apart. A port is {@code NODE:NUMBER} or {@code NODE:LABEL}.
 *
 * <p>An unknown or ambiguous name draws an {@link InputException} that lists the candidates.
 */
public final class NodeLookup {
    private static final int CANDIDATES_SHOWN = 8;

    private final Fabric fabric;
    private final NodeIndex index;

    private NodeLookup(Fabric fabric) {
        this.fabric = fabric;
        this.index = new NodeIndex(fabric);
    }

    public static NodeLookup of(Fabric fabric) {
        return new NodeLookup(fabric);
    }

    /** Returns all nodes that go by this name, which may be none. */
    public List<Node> nodes(String name) {
        return index.find(name).stream().map(Match::node).distinct().toList();
    }

    public Node node(String name) {
        List<Node> nodes = nodes(name);
        if (nodes.isEmpty()) {
            throw unknown(name);
        }
        return theOne(nodes, name, "nodes");
    }

    /**
     * Returns the port that {@code NODE:PORT} names. Where no port is given, that is a switch's port 0, the owner of
     * a port GUID or LID, or an adapter's only cabled port.
     */
    public Port port(String name) {
        return theOne(ports(name), name, "ports");
    }

    /**
     * Returns the cabled ports of the hosts in a {@link HostList}, in its order. A host name stands for all of the
     * host's ports; an entry may also name one adapter or one port.
     */
    public List<Port> hostPorts(String hostList) {
        Set<Port> found = new LinkedHashSet<>();
        for (String name : HostList.expand(hostList)) {
            for (Port port : portsOfOneHost(name)) {
                if (!found.add(port)) {
                    throw new InputException("the host list names " + port + " twice; name each host once");
                }
            }
        }
        if (found.isEmpty()) {
            throw new InputException("the host list is empty; write one such as node[01-16]");
        }
        return List.copyOf(found);
    }

    private List<Port> portsOfOneHost(String name) {
        List<Port> ports = ports(name);
        List<Port> ofHosts = ports.stream()
                .filter(port -> port.node().kind() == NodeKind.ADAPTER)
                .toList();
        if (ofHosts.isEmpty()) {
            throw new InputException("'" + name + "' is no host, but "
                    + switch (ports.getFirst().node().kind()) {
                        case SWITCH -> "a switch";
                        case ROUTER -> "a router";
                        default -> "the aggregation node of a switch";
                    });
        }
        theOne(
                ofHosts.stream()
                        .map(port -> index.hostOf(port.node()))
                        .distinct()
                        .toList(),
                name,
                "hosts");
        List<Port> cabled = ofHosts.stream().filter(Port::isLinked).toList();
        if (cabled.isEmpty()) {
            throw new InputException("'" + name + "' has no cable; leave it out");
        }
        return cabled;
    }

    /** Returns at least one port. The whole text is tried first, since descriptions hold colons too. */
    private List<Port> ports(String name) {
        List<Match> matches = index.find(name);
        if (!matches.isEmpty()) {
            List<Port> ports = matches.stream()
                    .flatMap(match -> match.ports().stream())
                    .distinct()
                    .toList();
            return preferCabled(ports);
        }
        int colon = name.lastIndexOf(':');
        List<Node> nodes = colon < 0 ? List.of() : nodes(name.substring(0, colon));
        if (nodes.isEmpty()) {
            throw unknown(colon < 0 ? name : name.substring(0, colon), name);
        }
        return preferCabled(portsCalled(name.substring(colon + 1).strip(), nodes));
    }

    private static List<Port> preferCabled(List<Port> ports) {
        List<Port> cabled = ports.stream()
                .filter(port -> port.isLinked() || port.number() == 0)
                .toList();
        return cabled.isEmpty() ? ports : cabled;
    }

    private static List<Port> portsCalled(String text, List<Node> nodes) {
        List<Port> byNumber = new ArrayList<>();
        List<Port> byLabel = new ArrayList<>();
        int number = text.matches("\\d{1,3}") ? Integer.parseInt(text) : -1;
        for (Node node : nodes) {
            for (Port port : node.ports()) {
                if (port.number() == number) {
                    byNumber.add(port);
                } else if (!text.isEmpty() && port.label().equalsIgnoreCase(text)) {
                    byLabel.add(port);
                }
            }
        }
        if (byNumber.isEmpty() && byLabel.isEmpty()) {
            Node node = nodes.getFirst();
            throw new InputException(node + " has no port '" + text + "'; its ports are 1 to " + node.portCount());
        }
        return byNumber.isEmpty() ? byLabel : byNumber;
    }

    private static <T> T theOne(List<T> found, String name, String what) {
        if (found.size() > 1) {
            throw new InputException("'" + name + "' fits " + found.size() + " " + what + "; name one of "
                    + Listing.of(found, CANDIDATES_SHOWN));
        }
        return found.getFirst();
    }

    private InputException unknown(String name) {
        return unknown(name, name);
    }

    private InputException unknown(String nodeName, String asWritten) {
        String nearest = new NearNames(fabric).of(nodeName.strip());
        return new InputException("no node has the name, GUID or LID '" + asWritten + "'"
                + (nearest.isEmpty() ? "" : "; the nearest names are " + nearest));
    }
}
