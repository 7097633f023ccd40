package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node of a fabric under construction. {@link FabricBuilder#addNode} makes one. */
public final class NodeBuilder {
    final int index;
    final NodeKind kind;
    final long guid;
    final String description;
    GuidOrigin guidOrigin = GuidOrigin.NODE;
    long systemImageGuid;
    int vendorId;
    int deviceId;
    boolean enhancedPort0;
    String alias = "";
    Optional<Pcie> pcie = Optional.empty();

    /** By port number. Only a switch uses the first. */
    private final List<PortDraft> ports = new ArrayList<>();

    static final class PortDraft {
        long guid;
        int lid;
        int lmc;
        String label = "";

        @Nullable
        Cable cable;
    }

    /** A cable as one of its ends sees it. */
    record Cable(NodeBuilder farNode, int farPort, LinkRate rate, LinkSpec measured) {}

    NodeBuilder(int index, NodeKind kind, long guid, String description, int portCount) {
        if (portCount < 1 || portCount > Node.MAX_PORTS) {
            throw new InputException("a node has 1 to " + Node.MAX_PORTS + " ports, not " + portCount);
        }
        this.index = index;
        this.kind = kind;
        this.guid = guid;
        this.description = description;
        for (int number = 0; number <= portCount; number++) {
            ports.add(new PortDraft());
        }
        ports.getFirst().guid = guid;
    }

    public NodeBuilder guidOrigin(GuidOrigin origin) {
        this.guidOrigin = origin;
        return this;
    }

    public NodeBuilder systemImageGuid(long guid) {
        this.systemImageGuid = guid;
        return this;
    }

    public NodeBuilder device(int vendorId, int deviceId) {
        this.vendorId = vendorId;
        this.deviceId = deviceId;
        return this;
    }

    public NodeBuilder enhancedPort0(boolean enhanced) {
        this.enhancedPort0 = enhanced;
        return this;
    }

    /** Names the node as a node-name-map does. */
    public NodeBuilder alias(String alias) {
        this.alias = alias.strip();
        return this;
    }

    /** Sets the PCIe link that an adapter was seen to have. */
    public NodeBuilder pcie(Pcie link) {
        this.pcie = Optional.of(link);
        return this;
    }

    /** Sets a port's GUID. Any port of a switch stands for the switch. */
    public NodeBuilder portGuid(int port, long guid) {
        addressOf(port).guid = guid;
        return this;
    }

    /** Sets a port's base LID, which need not be valid, and its LMC. Any port of a switch stands for the switch. */
    public NodeBuilder lid(int port, int lid, int lmc) {
        if (lmc < 0 || lmc > Lids.MAX_LMC) {
            throw new InputException("the LMC is 0 to " + Lids.MAX_LMC + ", not " + lmc);
        }
        PortDraft address = addressOf(port);
        address.lid = lid;
        address.lmc = lmc;
        return this;
    }

    /** Sets what is printed on the chassis at this port. */
    public NodeBuilder label(int port, String label) {
        port(port).label = label;
        return this;
    }

    public int portCount() {
        return ports.size() - 1;
    }

    public boolean isLinked(int port) {
        return port(port).cable != null;
    }

    int firstPort() {
        return kind == NodeKind.SWITCH ? 0 : 1;
    }

    PortDraft port(int number) {
        if (number < firstPort() || number > portCount()) {
            throw new InputException("'" + description + "' has " + portCount() + " ports, so no port " + number);
        }
        return ports.get(number);
    }

    PortDraft addressOf(int number) {
        return port(kind == NodeKind.SWITCH ? 0 : number);
    }
}
