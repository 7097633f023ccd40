package org.ibtwin.formats;

import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.Rates;
import org.ibtwin.formats.internal.TextInput;
import org.jspecify.annotations.Nullable;

/**
 * Reads iblinkinfo. The plain form has headings, and names peers by LID. With {@code -l} each line stands alone.
 *
 * <pre>
 * Switch: GUID DESCRIPTION:
 *                    LID PORT[EXT] ==( 4X 25.78125 Gbps Active/ LinkUp)==&gt;      LID PORT[EXT] "DESCRIPTION" ( )
 * CA: DESCRIPTION:
 * GUID               LID PORT[EXT] ==( 4X 25.78125 Gbps Active/ LinkUp)==&gt;      LID PORT[EXT] "DESCRIPTION" ( )
 *
 * GUID "DESCRIPTION" LID PORT[EXT] ==( 4X 25.78125 Gbps Active/ LinkUp)==&gt; GUID LID PORT[EXT] "DESCRIPTION" ( )
 * </pre>
 */
final class LinkInfoParser implements FabricParser {
    /** With {@code -l}, the near description is padded on the left to this length. */
    private static final int PADDED_LENGTH = 30;

    private final TextInput input;
    private final FabricDraft draft;
    private final PeersByLid peers;

    /** The last heading, until its first port line makes a node of it. */
    private @Nullable Heading heading;

    private @Nullable DraftNode current;
    private @Nullable CableEnd previous;

    private record Heading(NodeKind kind, long guid, String description) {}

    LinkInfoParser(TextInput input, FabricDraft draft) {
        this.input = input;
        this.draft = draft;
        this.peers = new PeersByLid(input, draft);
    }

    @Override
    public void read(LineCursor line) {
        if (line.atDigit()) {
            readPort(line);
        } else {
            heading = heading(line);
            current = null;
        }
    }

    @Override
    public FabricFormat finish() {
        if (heading != null) {
            input.noteCutOff(input.lineNumber());
        }
        peers.connectAll();
        return FabricFormat.IBLINKINFO;
    }

    private static Heading heading(LineCursor line) {
        NodeKind kind = line.take("CA:") ? NodeKind.ADAPTER : line.take("Router:") ? NodeKind.ROUTER : NodeKind.SWITCH;
        long guid = 0;
        if (kind == NodeKind.SWITCH) {
            line.expect("Switch");
            line.take(':');
            line.expect("0x");
            guid = line.hex();
        }
        String description = line.upToLast(":");
        LineCursor.require(line.atEnd() && line.isWhole());
        return new Heading(kind, guid, description.startsWith(" ") ? description.substring(1) : description);
    }

    private void readPort(LineCursor line) {
        long guid = line.take("0x") ? line.hex() : 0;
        boolean standsAlone = guid != 0 && line.take('"');
        String description = standsAlone ? unpadded(line.upTo("\" ")) : "";
        CableEnd near = end(line, guid).describedAs(description);
        line.expect("==(");
        LinkRate rate = rate(line);
        boolean isUp = line.take("Active") || line.take("Armed") || line.take("Init");
        LineCursor.require(line.skipPast("==>"));
        CableEnd far = farEnd(line);

        DraftNode node = standsAlone ? draft.node(null, guid, GuidOrigin.PORT) : nodeUnderHeading(near);
        if (far == null) {
            readPeerless(node, near, isUp);
        } else if (far.guid() != 0) {
            DraftNode farNode = draft.node(null, far.guid(), GuidOrigin.PORT);
            farNode.description = far.description();
            draft.cabling().add(new CableLine(input.lineNumber(), near, far, rate, false), node, farNode);
        } else {
            peers.addCable(node, new CableLine(input.lineNumber(), near, far, rate, false));
        }
    }

    private void readPeerless(DraftNode node, CableEnd near, boolean isUp) {
        peers.addPort(node, near);
        draft.cabling().addUnlinked(input.lineNumber(), node, near, !isUp);
        if (isUp) {
            DiscoveryLog.noteFailure(input, input.lineNumber(), "no answer behind " + node.port(near.port()));
        }
    }

    /** A line that cannot continue the current node has lost its heading. An adapter's line can do without. */
    private DraftNode nodeUnderHeading(CableEnd near) {
        boolean onSwitch = near.guid() == 0;
        DraftNode node = current;
        if (heading != null && (heading.kind() == NodeKind.SWITCH) == onSwitch) {
            node = draft.node(heading.kind(), onSwitch ? heading.guid() : near.guid(), GuidOrigin.PORT);
            node.description = heading.description();
        } else if (node == null || node.isSwitch() != onSwitch || !continues(near)) {
            current = null;
            LineCursor.require(!onSwitch);
            node = draft.node(NodeKind.ADAPTER, near.guid(), GuidOrigin.PORT);
        }
        heading = null;
        current = node;
        previous = near;
        return node;
    }

    private boolean continues(CableEnd near) {
        return previous != null && near.port() > previous.port() && (near.guid() != 0 || near.lid() == previous.lid());
    }

    private static @Nullable CableEnd farEnd(LineCursor line) {
        if (line.take('[') || line.take("\"Port not available")) {
            return null;
        }
        CableEnd far = end(line, line.take("0x") ? line.hex() : 0);
        line.expect('"');
        String description = line.upToLast("\"");
        LineCursor.require(line.isWhole() || line.take('('));
        return far.describedAs(description);
    }

    private static CableEnd end(LineCursor line, long guid) {
        int lid = line.decimal(CableEnd.MAX_LID);
        int port = line.decimal(Node.MAX_PORTS);
        line.expect('[');
        return new CableEnd(port, guid, lid, 0, line.upTo("]").strip(), "");
    }

    private static @Nullable LinkRate rate(LineCursor line) {
        if (!line.atDigit()) {
            return null;
        }
        String width = line.upTo("X") + "x";
        String lane = line.word();
        return Rates.ofLanes(width, line.take("Gbps") && line.take("(FDR10)") ? "FDR10" : lane);
    }

    private static String unpadded(String description) {
        return description.length() <= PADDED_LENGTH ? description.stripLeading() : description;
    }
}
