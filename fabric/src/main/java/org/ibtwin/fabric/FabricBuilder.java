package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.List;

/** Collects nodes and cables for a {@link Fabric}. Nodes keep the order in which they are added. */
public final class FabricBuilder {
    private final List<NodeBuilder> nodes = new ArrayList<>();

    FabricBuilder() {}

    /** Adds a node. Its GUID need not be unique, so that a fabric with duplicates loads and can be checked. */
    public NodeBuilder addNode(NodeKind kind, long guid, String description, int portCount) {
        NodeBuilder node = new NodeBuilder(nodes.size(), kind, guid, description, portCount);
        nodes.add(node);
        return node;
    }

    /** Returns the node that will have this {@link Node#index()}. */
    public NodeBuilder node(int index) {
        return nodes.get(index);
    }

    /**
     * Cables two ports.
     *
     * @throws InputException if a port does not exist or is taken
     */
    public FabricBuilder connect(NodeBuilder a, int portA, NodeBuilder b, int portB, LinkRate rate) {
        requireFree(a, portA);
        requireFree(b, portB);
        if (a.index == b.index && portA == portB) {
            throw new InputException("port " + portA + " of '" + a.description + "' is cabled to itself");
        }
        a.port(portA).cable = new NodeBuilder.Cable(b, portB, rate, LinkSpec.defaults());
        b.port(portB).cable = new NodeBuilder.Cable(a, portA, rate, LinkSpec.defaults());
        return this;
    }

    /**
     * Sets what was measured of the cable at a port.
     *
     * @throws InputException if the port has no cable
     */
    public FabricBuilder measured(NodeBuilder node, int port, LinkSpec measured) {
        NodeBuilder.Cable cable = node.port(port).cable;
        if (cable == null) {
            throw new InputException("port " + port + " of '" + node.description + "' has no cable");
        }
        node.port(port).cable = new NodeBuilder.Cable(cable.farNode(), cable.farPort(), cable.rate(), measured);
        cable.farNode().port(cable.farPort()).cable = new NodeBuilder.Cable(node, port, cable.rate(), measured);
        return this;
    }

    /** Pulls the cable at a port, if it has one. */
    public FabricBuilder disconnect(NodeBuilder node, int port) {
        NodeBuilder.Cable cable = node.port(port).cable;
        if (cable != null) {
            cable.farNode().port(cable.farPort()).cable = null;
            node.port(port).cable = null;
        }
        return this;
    }

    public Fabric build() {
        List<String> names = NodeNames.of(nodes);
        List<Node> built = new ArrayList<>(nodes.size());
        int switches = 0;
        int ports = 0;
        for (NodeBuilder draft : nodes) {
            Node node = new Node(draft, names.get(draft.index), draft.kind == NodeKind.SWITCH ? switches++ : -1, ports);
            ports += node.ports().size();
            built.add(node);
        }
        return new Fabric(built, plugLinks(built));
    }

    private List<Link> plugLinks(List<Node> built) {
        List<Link> links = new ArrayList<>();
        for (Node node : built) {
            for (Port port : node.ports()) {
                NodeBuilder.Cable cable = nodes.get(node.index()).port(port.number()).cable;
                if (cable != null && !port.isLinked()) {
                    Port peer = built.get(cable.farNode().index).port(cable.farPort());
                    links.add(Link.plug(links.size(), port, peer, cable.rate(), cable.measured()));
                }
            }
            node.finishCabling();
        }
        return links;
    }

    void addCopyOf(Node node) {
        NodeBuilder copy = addNode(node.kind(), node.guid(), node.description(), node.portCount())
                .guidOrigin(node.guidOrigin())
                .systemImageGuid(node.systemImageGuid())
                .device(node.vendorId(), node.deviceId())
                .enhancedPort0(node.hasEnhancedPort0())
                .alias(node.alias());
        node.pcie().ifPresent(copy::pcie);
        for (Port port : node.ports()) {
            int number = port.number();
            copy.portGuid(number, port.guid())
                    .lid(number, port.lid(), port.lmc())
                    .label(number, port.label());
        }
    }

    private static void requireFree(NodeBuilder node, int port) {
        if (port == 0) {
            throw new InputException("port 0 of '" + node.description + "' cannot take a cable");
        }
        if (node.isLinked(port)) {
            throw new InputException("port " + port + " of '" + node.description + "' is cabled twice");
        }
    }
}
