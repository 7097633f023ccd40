package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/**
 * The nodes and links of one subnet, as a dump or a design gave them. Immutable.
 *
 * <p>Nodes, ports and links have dense indexes, so that hot code can use arrays. A fabric may be faulty: in several
 * parts, or with invalid LIDs or duplicate GUIDs. {@link LidAssignment} makes it addressable.
 */
public final class Fabric {
    private final List<Node> nodes;
    private final List<Node> switches;
    private final List<Port> ports;
    private final List<Link> links;
    private final List<Host> hosts;
    private final List<Port> hostPorts;
    private final List<Port> endPorts;

    Fabric(List<Node> nodes, List<Link> links) {
        this(
                nodes,
                links,
                Hosts.of(nodes.stream()
                        .filter(node -> node.kind() == NodeKind.ADAPTER)
                        .toList()));
    }

    private Fabric(List<Node> nodes, List<Link> links, List<Host> hosts) {
        this.nodes = List.copyOf(nodes);
        this.links = List.copyOf(links);
        this.switches = nodes.stream().filter(Node::isSwitch).toList();
        this.ports = concat(nodes, Node::ports);
        this.hosts = hosts;
        this.hostPorts = concat(hosts, Host::linkedPorts);
        this.endPorts = concat(nodes, node -> node.isSwitch() ? List.of(node.port(0)) : node.linkedPorts());
    }

    /** A stream for each owner would take a young JVM many times as long. */
    static <T> List<Port> concat(List<T> owners, Function<T, List<Port>> portsOf) {
        List<Port> all = new ArrayList<>();
        for (T owner : owners) {
            all.addAll(portsOf.apply(owner));
        }
        return List.copyOf(all);
    }

    public static FabricBuilder builder() {
        return new FabricBuilder();
    }

    /** Starts a changed copy. Its nodes and ports keep their indexes; its links may not. */
    public FabricBuilder toBuilder() {
        FabricBuilder copy = new FabricBuilder();
        nodes.forEach(copy::addCopyOf);
        for (Link link : links) {
            Port a = link.a();
            Port b = link.b();
            NodeBuilder near = copy.node(a.node().index());
            copy.connect(near, a.number(), copy.node(b.node().index()), b.number(), link.rate())
                    .measured(near, a.number(), link.measured());
        }
        return copy;
    }

    /** Returns a copy with these cables pulled. Nodes and ports keep their indexes. */
    public Fabric without(Collection<Link> pulled) {
        FabricBuilder copy = toBuilder();
        pulled.forEach(link ->
                copy.disconnect(copy.node(link.a().node().index()), link.a().number()));
        return copy.build();
    }

    /** Returns a copy with other LIDs and LMCs, by port index. A builder would work out all names and hosts again. */
    Fabric withAddresses(int[] lids, int[] lmcs) {
        List<Node> copies =
                nodes.stream().map(node -> new Node(node, lids, lmcs)).toList();
        List<Port> newPorts = concat(copies, Node::ports);
        List<Link> newLinks = new ArrayList<>(links.size());
        for (Link link : links) {
            newLinks.add(Link.plug(
                    link.index(),
                    newPorts.get(link.a().index()),
                    newPorts.get(link.b().index()),
                    link.rate(),
                    link.measured()));
        }
        copies.forEach(Node::finishCabling);
        return new Fabric(
                copies, newLinks, hosts.stream().map(host -> host.among(copies)).toList());
    }

    public List<Node> nodes() {
        return nodes;
    }

    public List<Node> nodes(NodeKind kind) {
        return nodes.stream().filter(node -> node.kind() == kind).toList();
    }

    public List<Node> switches() {
        return switches;
    }

    /** Returns every port of every node, cabled or not. */
    public List<Port> ports() {
        return ports;
    }

    public List<Link> links() {
        return links;
    }

    /** Returns the named hosts in natural order, then the nameless ones by GUID. */
    public List<Host> hosts() {
        return hosts;
    }

    /** Returns the cabled ports of all hosts, in the order of {@link #hosts()}. */
    public List<Port> hostPorts() {
        return hostPorts;
    }

    /** Returns the ports that need a LID: port 0 of each switch, and the cabled ports of all other nodes. */
    public List<Port> endPorts() {
        return endPorts;
    }
}
