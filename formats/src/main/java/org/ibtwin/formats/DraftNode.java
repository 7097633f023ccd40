package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.internal.AggregationNodes;
import org.jspecify.annotations.Nullable;

/** What the lines so far have said about a node. Zero and "" stand for what none has said. */
final class DraftNode {
    private static final int MAX_ADAPTER_PORTS = 2;

    final long guid;
    GuidOrigin guidOrigin;

    /** Null where the format does not say. */
    @Nullable
    NodeKind kind;

    String description = "";
    int statedPortCount;
    long systemImageGuid;
    int vendorId;
    int deviceId;
    boolean enhancedPort0;

    /** The first line that is about this node, rather than about one of its peers. */
    int ownLine;

    /** By number, with null for ports that no line has named. */
    private final List<@Nullable DraftPort> ports = new ArrayList<>();

    DraftNode(@Nullable NodeKind kind, long guid, GuidOrigin guidOrigin) {
        this.kind = kind;
        this.guid = guid;
        this.guidOrigin = guidOrigin;
    }

    DraftPort port(int number) {
        while (ports.size() <= number) {
            ports.add(null);
        }
        DraftPort port = ports.get(number);
        if (port == null) {
            port = new DraftPort(this, number);
            ports.set(number, port);
        }
        return port;
    }

    /** Returns the ports that some line has named. */
    List<DraftPort> ports() {
        List<DraftPort> named = new ArrayList<>(ports.size());
        for (DraftPort port : ports) {
            if (port != null) {
                named.add(port);
            }
        }
        return named;
    }

    /** Returns what the file states or, failing that, the highest port that it names. */
    int portCount() {
        return Math.max(1, Math.max(statedPortCount, ports.size() - 1));
    }

    boolean isSwitch() {
        return kind == NodeKind.SWITCH;
    }

    void listAt(int line) {
        if (ownLine == 0) {
            ownLine = line;
        }
    }

    /** Settles the kind where the format has none. Only a switch has one GUID or LID for several ports. */
    void inferKind() {
        if (kind == null) {
            boolean isSwitch = ports().size() > 1
                    || description.startsWith("MF0;")
                    || (ownLine == 0 && portCount() > MAX_ADAPTER_PORTS);
            kind = isSwitch ? NodeKind.SWITCH : NodeKind.ADAPTER;
        }
        if (isSwitch() && guidOrigin == GuidOrigin.PORT) {
            guidOrigin = GuidOrigin.NODE;
        }
    }

    NodeBuilder addTo(FabricBuilder fabric, NodeNameMap names) {
        NodeBuilder node = fabric.addNode(finalKind(), guid, description, portCount())
                .guidOrigin(guidOrigin)
                .systemImageGuid(systemImageGuid)
                .device(vendorId, deviceId)
                .enhancedPort0(enhancedPort0);
        String alias = names.nameOf(guid);
        for (DraftPort port : ports()) {
            port.copyTo(node);
            if (alias.isEmpty()) {
                alias = names.nameOf(port.guid);
            }
        }
        return node.alias(alias);
    }

    private NodeKind finalKind() {
        if (kind != null && kind != NodeKind.ADAPTER) {
            return kind;
        }
        boolean aggregates = AggregationNodes.isOne(description, vendorId, deviceId);
        return aggregates ? NodeKind.AGGREGATION_NODE : NodeKind.ADAPTER;
    }

    @Override
    public String toString() {
        String quoted = "'" + Descriptions.printable(description).strip() + "'";
        return guidOrigin == GuidOrigin.NAME ? quoted : quoted + " (" + Guids.format(guid) + ")";
    }
}
