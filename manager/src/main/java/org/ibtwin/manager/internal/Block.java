package org.ibtwin.manager.internal;

import org.ibtwin.wire.internal.MulticastTable;
import org.ibtwin.wire.internal.NodeDescription;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.PKeyTable;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SlToVlTable;
import org.ibtwin.wire.internal.SmInfo;
import org.ibtwin.wire.internal.SwitchInfo;
import org.ibtwin.wire.internal.UnicastTable;
import org.ibtwin.wire.internal.VlArbitrationTable;

/** What one SMP reads or writes of a node: an attribute, or a part of it that the modifier picks. */
record Block(int attribute, int modifier) {
    static final Block NODE_INFO = new Block(NodeInfo.ID, 0);
    static final Block SWITCH_INFO = new Block(SwitchInfo.ID, 0);

    static Block portInfo(int port) {
        return new Block(PortInfo.ID, port);
    }

    /** Returns how many blocks a table of this many entries takes. */
    static int count(int entries, int entriesPerBlock) {
        return Math.ceilDiv(entries, entriesPerBlock);
    }

    String attributeName() {
        return switch (attribute) {
            case NodeInfo.ID -> "NodeInfo";
            case NodeDescription.ID -> "NodeDescription";
            case SwitchInfo.ID -> "SwitchInfo";
            case PortInfo.ID -> "PortInfo";
            case SmInfo.ID -> "SMInfo";
            case UnicastTable.ID -> "unicast table";
            case MulticastTable.ID -> "multicast table";
            case PKeyTable.ID -> "P_Key table";
            case SlToVlTable.ID -> "SL-to-VL table";
            case VlArbitrationTable.ID -> "arbitration table";
            default -> "attribute 0x" + Integer.toHexString(attribute);
        };
    }
}
