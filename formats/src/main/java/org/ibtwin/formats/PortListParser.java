package org.ibtwin.formats;

import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.Rates;
import org.ibtwin.formats.internal.TextInput;

/**
 * Reads {@code ibnetdiscover -p}, which has a line for each port.
 *
 * <pre>
 * CA LID PORT GUID 4x EDR - SW LID PORT GUID ( 'DESCRIPTION' - 'DESCRIPTION' )
 * SW LID PORT GUID 4x ???                      'DESCRIPTION'
 * </pre>
 */
final class PortListParser implements FabricParser {
    private final TextInput input;
    private final FabricDraft draft;

    PortListParser(TextInput input, FabricDraft draft) {
        this.input = input;
        this.draft = draft;
    }

    @Override
    public void read(LineCursor line) {
        NodeKind kind = kind(line);
        CableEnd near = end(line);
        LinkRate rate = Rates.ofLanes(line.word(), line.word());
        if (line.take('\'')) {
            near = near.describedAs(line.upToLast("'"));
            draft.cabling().addUnlinked(input.lineNumber(), node(kind, near), near, true);
            return;
        }
        line.expect('-');
        NodeKind farKind = kind(line);
        CableEnd far = end(line);
        // The first versions gave no descriptions.
        if (!line.atEnd() || !line.isWhole()) {
            line.expect('(');
            line.expect('\'');
            near = near.describedAs(line.upTo("' - '"));
            far = far.describedAs(line.upToLast("'"));
            line.expect(')');
        }
        CableLine cable = new CableLine(input.lineNumber(), near, far, rate, false);
        draft.cabling().add(cable, node(kind, near), node(farKind, far));
    }

    @Override
    public FabricFormat finish() {
        return FabricFormat.IBNETDISCOVER_PORTS;
    }

    private DraftNode node(NodeKind kind, CableEnd end) {
        return draft.node(kind, end.guid(), GuidOrigin.PORT);
    }

    /** Reads the two letters that {@code .lst} files use too. */
    static NodeKind kind(LineCursor line) {
        if (line.take("SW")) {
            return NodeKind.SWITCH;
        }
        if (line.take("CA")) {
            return NodeKind.ADAPTER;
        }
        LineCursor.require(line.take("RT") || line.take("Rt"));
        return NodeKind.ROUTER;
    }

    private static CableEnd end(LineCursor line) {
        int lid = line.decimal(CableEnd.MAX_LID);
        int port = line.decimal(Node.MAX_PORTS);
        line.expect("0x");
        return new CableEnd(port, line.hex(), lid, 0, "", "");
    }
}
