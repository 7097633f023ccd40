package org.ibtwin.testkit;

import java.util.Locale;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;

/** Draws a fabric in a few lines: GUIDs, LIDs and port numbers are chosen on the way. */
public final class Sketch {
    private static final long FIRST_SWITCH_GUID = 0x0200_0000_0010_0000L;
    private static final long FIRST_HOST_GUID = 0x0200_0000_0A00_0000L;
    private static final int GUID_STEP = 0x100;

    private final FabricBuilder builder = Fabric.builder();
    private final LinkRate rate;
    private long switches;
    private long hosts;

    /** Starts a fabric whose links have this rate unless told otherwise. */
    public Sketch(String rate) {
        this.rate = LinkRate.parse(rate);
    }

    /** Adds a switch with new hosts on its lowest ports. */
    public NodeBuilder addSwitch(String name, int ports, int hostCount) {
        NodeBuilder node = builder.addNode(NodeKind.SWITCH, FIRST_SWITCH_GUID + GUID_STEP * switches++, name, ports);
        for (int i = 0; i < hostCount; i++) {
            connect(node, addHost());
        }
        return node;
    }

    /** Adds an uncabled host with one port. Hosts are named {@code node00000}, {@code node00001} and so on. */
    public NodeBuilder addHost() {
        return addAdapter(String.format(Locale.ROOT, "node%05d mlx5_0", hosts));
    }

    /** Adds an uncabled adapter with one port. Its description names its host. */
    public NodeBuilder addAdapter(String description) {
        return addAdapter(description, 1);
    }

    public NodeBuilder addAdapter(String description, int ports) {
        long guid = FIRST_HOST_GUID + GUID_STEP * hosts++;
        NodeBuilder adapter = builder.addNode(NodeKind.ADAPTER, guid, description, ports);
        for (int port = 1; port <= ports; port++) {
            adapter.portGuid(port, guid + port);
        }
        return adapter;
    }

    /** Cables the lowest free ports of two nodes. */
    public void connect(NodeBuilder a, NodeBuilder b) {
        builder.connect(a, freePort(a), b, freePort(b), rate);
    }

    public void connect(NodeBuilder a, NodeBuilder b, String otherRate) {
        builder.connect(a, freePort(a), b, freePort(b), LinkRate.parse(otherRate));
    }

    public Fabric build() {
        return LidAssignment.complete(builder.build()).fabric();
    }

    private static int freePort(NodeBuilder node) {
        int port = 1;
        while (node.isLinked(port)) {
            port++;
        }
        return port;
    }
}
