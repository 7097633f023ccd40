package org.ibtwin.sim.internal;

import java.util.List;
import org.ibtwin.fabric.Node;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.GuidInfo;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.MulticastTable;
import org.ibtwin.wire.internal.NodeDescription;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.PKeyTable;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SlToVlTable;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;
import org.ibtwin.wire.internal.UnicastTable;
import org.ibtwin.wire.internal.VendorPortInfo;
import org.ibtwin.wire.internal.VlArbitrationTable;

/** Serves the attributes of subnet management: those of a whole node here, and those of ports and tables apart. */
final class SubnetAgent {
    private static final int REVISION = 0xA0;
    private static final List<Field> KEPT_SWITCH_FIELDS = List.of(
            SwitchInfo.DEFAULT_PORT,
            SwitchInfo.DEFAULT_MULTICAST_PRIMARY_PORT,
            SwitchInfo.DEFAULT_MULTICAST_NOT_PRIMARY_PORT,
            SwitchInfo.LIFETIME,
            SwitchInfo.MULTICAST_FDB_TOP);

    private final Subnet subnet;
    private final PortAgent ports;
    private final TableAgent tables;

    SubnetAgent(Subnet subnet) {
        this.subnet = subnet;
        this.ports = new PortAgent(subnet);
        this.tables = new TableAgent(subnet);
    }

    /** Returns the status. */
    int serve(int attribute, Smp smp) {
        boolean isSwitch = smp.node().isSwitch();
        boolean isGet = smp.update() == null;
        return switch (attribute) {
            case NodeDescription.ID -> isGet ? describe(smp) : MadStatus.UNSUPPORTED_ATTRIBUTE;
            case NodeInfo.ID -> isGet ? nodeInfo(smp) : MadStatus.UNSUPPORTED_ATTRIBUTE;
            case SwitchInfo.ID -> isSwitch ? switchInfo(smp) : MadStatus.UNSUPPORTED_ATTRIBUTE;
            case UnicastTable.ID -> isSwitch ? tables.unicast(smp) : MadStatus.UNSUPPORTED_ATTRIBUTE;
            case MulticastTable.ID -> isSwitch ? tables.multicast(smp) : MadStatus.UNSUPPORTED_ATTRIBUTE;
            case PortInfo.ID -> ports.portInfo(smp);
            case VendorPortInfo.ID -> ports.vendorPortInfo(smp);
            case GuidInfo.ID -> tables.guids(smp);
            case PKeyTable.ID -> tables.partitionKeys(smp);
            case SlToVlTable.ID -> tables.laneMap(smp);
            case VlArbitrationTable.ID -> tables.arbitration(smp);
            default -> MadStatus.UNSUPPORTED_ATTRIBUTE;
        };
    }

    private static int describe(Smp smp) {
        NodeDescription.write(smp.answer(), smp.node().description());
        return MadStatus.OK;
    }

    private int nodeInfo(Smp smp) {
        Node node = smp.node();
        smp.answer()
                .set(NodeInfo.BASE_VERSION, Mad.BASE_VERSION)
                .set(NodeInfo.CLASS_VERSION, MadClass.version(MadClass.LID_ROUTED))
                .set(NodeInfo.NODE_TYPE, Identities.nodeType(node))
                .set(NodeInfo.PORT_COUNT, node.portCount())
                .set(NodeInfo.SYSTEM_IMAGE_GUID, node.systemImageGuid() != 0 ? node.systemImageGuid() : node.guid())
                .set(NodeInfo.NODE_GUID, node.guid())
                .set(NodeInfo.PORT_GUID, subnet.guid(smp.arrival()))
                .set(NodeInfo.PARTITION_CAP, TableAgent.PARTITION_CAPACITY)
                .set(NodeInfo.DEVICE_ID, Identities.deviceId(node))
                .set(NodeInfo.REVISION, REVISION)
                .set(NodeInfo.LOCAL_PORT, smp.arrival().number())
                .set(NodeInfo.VENDOR_ID, Identities.vendorId(node));
        return MadStatus.OK;
    }

    private int switchInfo(Smp smp) {
        LiveNode live = subnet.live(smp.node());
        int status = smp.update() == null ? MadStatus.OK : setSwitchInfo(smp.node(), smp.update());
        Struct kept = live.kept(SwitchInfo.ID, 0);
        if (kept != null) {
            KEPT_SWITCH_FIELDS.forEach(field -> smp.answer().set(field, kept.get(field)));
        }
        smp.answer()
                .set(SwitchInfo.LINEAR_FDB_CAP, LinearTable.CAPACITY)
                .set(SwitchInfo.MULTICAST_FDB_CAP, TableAgent.MULTICAST_CAPACITY)
                .set(SwitchInfo.LINEAR_FDB_TOP, live.unicast.top())
                .set(SwitchInfo.PORT_STATE_CHANGE, live.portStateChanged)
                .set(SwitchInfo.OPTIMIZED_SL_TO_VL, 1)
                .set(SwitchInfo.PARTITION_ENFORCEMENT_CAP, TableAgent.PARTITION_CAPACITY)
                .set(SwitchInfo.INBOUND_ENFORCEMENT_CAP, true)
                .set(SwitchInfo.OUTBOUND_ENFORCEMENT_CAP, true)
                .set(SwitchInfo.ENHANCED_PORT_0, smp.node().hasEnhancedPort0());
        return status;
    }

    private int setSwitchInfo(Node node, Struct update) {
        int top = update.get(SwitchInfo.LINEAR_FDB_TOP);
        if (top >= LinearTable.CAPACITY) {
            return MadStatus.INVALID_VALUE;
        }
        LiveNode live = subnet.live(node);
        live.keep(SwitchInfo.ID, 0, update);
        live.portStateChanged &= !update.isSet(SwitchInfo.PORT_STATE_CHANGE);
        if (top != live.unicast.top()) {
            live.unicast.setTop(top);
            subnet.changed(node);
        }
        return MadStatus.OK;
    }
}
