package org.ibtwin.formats;

import java.util.Set;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.Rates;
import org.ibtwin.formats.internal.TextInput;

/**
 * Reads the link list of OpenSM, which gives each cable twice, or of ibdiagnet, which gives it once. Numbers are hex.
 *
 * <pre>
 * { SW Ports:24 SystemGUID:… NodeGUID:… PortGUID:… VenID:… DevID:… Rev:… {DESCRIPTION} LID:… PN:… } { … } PHY=4x LOG=ACT SPD=25
 * </pre>
 */
final class LstParser implements FabricParser {
    private static final int MAX_DEVICE_ID = 0xFFFF;

    /** The speeds that no other starts with, so that a cut cannot have made them. */
    private static final Set<String> UNMISTAKABLE_SPEEDS = Set.of("2.5", "FDR10", "14", "25", "50", "100", "200");

    private final TextInput input;
    private final FabricDraft draft;
    private boolean givesBothEnds;

    private record Side(
            NodeKind kind, int portCount, long systemImageGuid, long guid, int vendorId, int deviceId, CableEnd end) {}

    LstParser(TextInput input, FabricDraft draft) {
        this.input = input;
        this.draft = draft;
    }

    @Override
    public void read(LineCursor line) {
        Side near = side(line);
        Side far = side(line);
        line.expect("PHY=");
        String width = line.word();
        String speed = line.skipPast("SPD=") ? line.word() : "";
        boolean mayBeCut = !line.isWhole() && !UNMISTAKABLE_SPEEDS.contains(speed);
        CableLine cable =
                new CableLine(input.lineNumber(), near.end(), far.end(), Rates.ofLanes(width, speed), mayBeCut);
        DraftNode nearNode = node(near);
        DraftNode farNode = node(far);
        givesBothEnds |= farNode.port(far.end().port()).listed;
        draft.cabling().add(cable, nearNode, farNode);
    }

    @Override
    public FabricFormat finish() {
        if (!givesBothEnds) {
            draft.acceptOneSidedCables();
        }
        return FabricFormat.LST;
    }

    private DraftNode node(Side side) {
        DraftNode node = draft.node(side.kind(), side.guid(), GuidOrigin.NODE);
        if (node.statedPortCount == 0) {
            node.statedPortCount = side.portCount();
            node.systemImageGuid = side.systemImageGuid();
            node.description = side.end().description();
            node.listAt(input.lineNumber());
        }
        // Old versions of OpenSM give these for the near side only.
        if (node.deviceId == 0) {
            node.vendorId = side.vendorId();
            node.deviceId = side.deviceId();
        }
        return node;
    }

    private static Side side(LineCursor line) {
        line.expect('{');
        NodeKind kind = PortListParser.kind(line);
        line.take("-SM");
        line.expect("Ports:");
        int portCount = line.hex(Node.MAX_PORTS);
        long systemImageGuid = field(line, "SystemGUID:");
        long guid = field(line, "NodeGUID:");
        long portGuid = field(line, "PortGUID:");
        int vendorId = (int) field(line, "VenID:");
        long deviceId = field(line, "DevID:");
        field(line, "Rev:");
        line.expect('{');
        String description = line.upTo("} LID:");
        int lid = line.hex(CableEnd.MAX_LID);
        line.expect("PN:");
        CableEnd end = new CableEnd(line.hex(Node.MAX_PORTS), portGuid, lid, 0, "", description);
        line.expect('}');
        // Some versions pad the device id on the right, to eight digits.
        int device = (int) (deviceId > MAX_DEVICE_ID ? deviceId >>> Short.SIZE : deviceId);
        return new Side(kind, portCount, systemImageGuid, guid, vendorId, device, end);
    }

    private static long field(LineCursor line, String name) {
        line.expect(name);
        return line.hex();
    }
}
