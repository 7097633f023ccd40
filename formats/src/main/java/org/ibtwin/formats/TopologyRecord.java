package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.UnreadableLineException;
import org.jspecify.annotations.Nullable;

/** One node of ibnetdiscover or ibsim: the assignments before its heading, the heading, and its port lines. */
final class TopologyRecord {
    private static final int GUID_ID_LENGTH = "S-0123456789abcdef".length();
    private static final int MAX_VENDOR_ID = 0xFF_FFFF;
    private static final int MAX_DEVICE_ID = 0xFFFF;

    final List<TopologyPortLine> ports = new ArrayList<>();

    /** What peers call the node: its kind and GUID, or any name in an ibsim file. Empty before the heading. */
    String id = "";

    @Nullable
    NodeKind kind;

    int line;
    int lid = CableEnd.NO_LID;
    long portGuid;
    String description = "";
    private int lmc;
    private long guid;
    private long systemImageGuid;
    private int vendorId;
    private int deviceId;
    private int portCount;
    private boolean enhancedPort0;

    /** Stands in for a node that only its peers name. */
    static TopologyRecord ofPeer(String id) {
        TopologyRecord peer = new TopologyRecord();
        peer.id = id;
        if (holdsGuid(id)) {
            peer.kind = id.startsWith("S") ? NodeKind.SWITCH : id.startsWith("R") ? NodeKind.ROUTER : NodeKind.ADAPTER;
        }
        return peer;
    }

    /** Reads a line such as {@code vendid=0x2c9}, if this is one. */
    boolean readAssignment(LineCursor text) {
        if (text.take("vendid=")) {
            vendorId = text.hex(MAX_VENDOR_ID);
        } else if (text.take("devid=")) {
            deviceId = text.hex(MAX_DEVICE_ID);
        } else if (text.take("sysimgguid=")) {
            systemImageGuid = text.hex();
        } else if (text.take("switchguid=")) {
            readGuid(NodeKind.SWITCH, text);
        } else if (text.take("caguid=") || text.take("hcaguids=")) {
            readGuid(NodeKind.ADAPTER, text);
        } else if (text.take("rtguid=")) {
            readGuid(NodeKind.ROUTER, text);
        } else {
            return false;
        }
        return true;
    }

    /** Reads what follows the keyword: {@code 36 "ID" # "DESCRIPTION" enhanced port 0 lid 7 lmc 0}. */
    void readHeading(NodeKind keyword, LineCursor text, int lineNumber) {
        int count = text.decimal(Node.MAX_PORTS + 1);
        text.expect('"');
        String name = text.upTo("\"");
        // The comment of a last line may be cut short, or cut away. Only ibsim's names go without one.
        LineCursor.require(count > 0 && !name.isEmpty() && (text.isWhole() || (text.atEnd() && !holdsGuid(name))));
        if (text.take('#')) {
            readComment(text.take('"') ? text.upToLast("\"") : "", text);
        }
        if (kind != keyword) {
            guid = 0;
            portGuid = 0;
        }
        id = name;
        kind = keyword;
        portCount = Math.min(count, Node.MAX_PORTS);
        line = lineNumber;
    }

    /** Makes up for a heading that was unreadable, if the line before it gave the GUID. */
    void recoverHeading(int lineNumber) {
        if (kind == null || guid == 0) {
            throw new UnreadableLineException();
        }
        id = idOf(kind, guid);
        line = lineNumber;
    }

    static String idOf(NodeKind kind, long guid) {
        String prefix = kind == NodeKind.SWITCH ? "S-" : kind == NodeKind.ROUTER ? "R-" : "H-";
        return prefix + HexFormat.of().toHexDigits(guid);
    }

    DraftNode addTo(FabricDraft draft) {
        long given = guid == 0 && holdsGuid(id) ? HexFormat.fromHexDigitsToLong(id, 2, GUID_ID_LENGTH) : guid;
        DraftNode node = given != 0
                ? draft.addNode(kind, given, GuidOrigin.NODE)
                : draft.addNode(kind, Guids.fromName(id), GuidOrigin.NAME);
        node.description = description.isEmpty() && !holdsGuid(id) ? id : description;
        node.statedPortCount = portCount;
        node.systemImageGuid = systemImageGuid;
        node.vendorId = vendorId;
        node.deviceId = deviceId;
        node.enhancedPort0 = enhancedPort0;
        node.listAt(line);
        if (node.isSwitch()) {
            DraftPort address = node.port(0);
            address.guid = portGuid;
            address.lid = lid;
            address.lmc = lmc;
        }
        return node;
    }

    /** Returns the record's line for a port, if it has one. */
    @Nullable
    TopologyPortLine port(int number) {
        for (TopologyPortLine port : ports) {
            if (port.cable().near().port() == number) {
                return port;
            }
        }
        return null;
    }

    /** Tells whether the record has the cable from its port {@code number} to this port of this peer. */
    boolean lists(int number, String peerId, int peerPort) {
        TopologyPortLine port = port(number);
        return port != null
                && port.peerId().equals(peerId)
                && port.cable().far().port() == peerPort;
    }

    private void readGuid(NodeKind of, LineCursor text) {
        long nodeGuid = text.hex();
        portGuid = text.take('(') ? text.hex() : 0;
        guid = nodeGuid;
        kind = of;
    }

    private void readComment(String quoted, LineCursor text) {
        // ibsim, and the first versions of ibnetdiscover, need no quotes round a description.
        StringJoiner unquoted = new StringJoiner(" ");
        while (!text.atEnd()) {
            String word = text.word();
            switch (word) {
                case "enhanced", "base" -> enhancedPort0 = text.take("port 0") && word.equals("enhanced");
                case "lid" -> lid = text.atDigit() ? text.decimal(CableEnd.MAX_LID) : lid;
                case "lmc" -> lmc = text.atDigit() ? text.decimal(Lids.MAX_LMC) : lmc;
                default -> unquoted.add(word);
            }
        }
        description = quoted.isEmpty() ? unquoted.toString() : quoted;
    }

    private static boolean holdsGuid(String id) {
        return id.length() == GUID_ID_LENGTH
                && "SHR".indexOf(id.charAt(0)) >= 0
                && id.charAt(1) == '-'
                && TopologyPortLine.isGuid(id.substring(2));
    }
}
