package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A switch, adapter, aggregation node or router of one {@link Fabric}. Nodes compare by identity. */
public final class Node {
    /** Port 255 means "no route" in a forwarding table. */
    public static final int MAX_PORTS = 254;

    private final int index;
    private final int switchIndex;
    private final NodeKind kind;
    private final long guid;
    private final GuidOrigin guidOrigin;
    private final long systemImageGuid;
    private final int vendorId;
    private final int deviceId;
    private final boolean enhancedPort0;
    private final String description;
    private final String alias;
    private final String name;
    private final Optional<Pcie> pcie;
    private final List<Port> ports;
    private List<Port> linkedPorts = List.of(); // Set once, while the fabric is being built.

    Node(NodeBuilder draft, String name, int switchIndex, int firstPortIndex) {
        this.index = draft.index;
        this.switchIndex = switchIndex;
        this.kind = draft.kind;
        this.guid = draft.guid;
        this.guidOrigin = draft.guidOrigin;
        this.systemImageGuid = draft.systemImageGuid;
        this.vendorId = draft.vendorId;
        this.deviceId = draft.deviceId;
        this.enhancedPort0 = draft.enhancedPort0;
        this.description = draft.description;
        this.alias = draft.alias;
        this.name = name;
        this.pcie = draft.pcie;
        int first = draft.firstPort();
        Port[] made = new Port[draft.portCount() + 1 - first];
        for (int i = 0; i < made.length; i++) {
            made[i] = new Port(this, first + i, firstPortIndex + i, draft);
        }
        this.ports = List.of(made);
    }

    /** Copies a node without its links, and with the LIDs and LMCs that are given by the index of each end port. */
    Node(Node original, int[] lids, int[] lmcs) {
        this.index = original.index;
        this.switchIndex = original.switchIndex;
        this.kind = original.kind;
        this.guid = original.guid;
        this.guidOrigin = original.guidOrigin;
        this.systemImageGuid = original.systemImageGuid;
        this.vendorId = original.vendorId;
        this.deviceId = original.deviceId;
        this.enhancedPort0 = original.enhancedPort0;
        this.description = original.description;
        this.alias = original.alias;
        this.name = original.name;
        this.pcie = original.pcie;

        Port[] made = new Port[original.ports.size()];
        for (int i = 0; i < made.length; i++) {
            int endPort = original.ports.get(isSwitch() ? 0 : i).index();
            made[i] = new Port(this, original.ports.get(i), lids[endPort], lmcs[endPort]);
        }
        this.ports = List.of(made);
    }

    /** Takes note of the links, once all its ports have theirs. */
    void finishCabling() {
        List<Port> linked = new ArrayList<>(ports.size());
        for (Port port : ports) {
            if (port.isLinked()) {
                linked.add(port);
            }
        }
        linkedPorts = linked.size() == ports.size() ? ports : List.copyOf(linked);
    }

    /** Returns the position in {@link Fabric#nodes()}. */
    public int index() {
        return index;
    }

    /** Returns the position in {@link Fabric#switches()}, or -1 if this is no switch. */
    public int switchIndex() {
        return switchIndex;
    }

    public NodeKind kind() {
        return kind;
    }

    public boolean isSwitch() {
        return kind == NodeKind.SWITCH;
    }

    public long guid() {
        return guid;
    }

    public GuidOrigin guidOrigin() {
        return guidOrigin;
    }

    /** Returns the GUID that the nodes of one chassis or card share, or 0 if unknown. */
    public long systemImageGuid() {
        return systemImageGuid;
    }

    /** Returns the vendor's OUI, or 0 if unknown. */
    public int vendorId() {
        return vendorId;
    }

    /** Returns the vendor's device id, or 0 if unknown. */
    public int deviceId() {
        return deviceId;
    }

    public boolean hasEnhancedPort0() {
        return enhancedPort0;
    }

    /** Returns the PCIe link that an adapter was seen to have. A plain dump does not tell. */
    public Optional<Pcie> pcie() {
        return pcie;
    }

    /** Returns the node description whole. Any host can set it, so treat it as untrusted text. */
    public String description() {
        return description;
    }

    /** Returns the name that a node-name-map gave, or "" if none did. */
    public String alias() {
        return alias;
    }

    /** Returns what to call the node: its alias or short description, with the GUID where others share that. */
    public String name() {
        return name;
    }

    /** Returns the number of physical ports, which is also the highest port number. */
    public int portCount() {
        return isSwitch() ? ports.size() - 1 : ports.size();
    }

    /** Returns all ports by number, cabled or not. A switch's start with its management port, 0. */
    public List<Port> ports() {
        return ports;
    }

    public boolean hasPort(int number) {
        return number >= (isSwitch() ? 0 : 1) && number <= portCount();
    }

    public Port port(int number) {
        return ports.get(isSwitch() ? number : number - 1);
    }

    public List<Port> linkedPorts() {
        return linkedPorts;
    }

    @Override
    public String toString() {
        return name;
    }
}
