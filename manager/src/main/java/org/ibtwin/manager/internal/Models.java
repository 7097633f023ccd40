package org.ibtwin.manager.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.internal.AggregationNodes;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.RateCode;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;
import org.jspecify.annotations.Nullable;

/** Turns what discovery has read into a {@link Fabric}. */
final class Models {
    private static final int MELLANOX = 0x2C9;
    private static final LinkRate SLOWEST = new LinkRate(1, LinkSpeed.SDR);

    private Models() {}

    /** The nodes keep the order of the devices. */
    static Fabric fabric(List<Device> devices) {
        FabricBuilder builder = Fabric.builder();
        Map<Device, NodeBuilder> nodes = new HashMap<>();
        for (Device device : devices) {
            NodeBuilder node = addNode(builder, device);
            nodes.put(device, node);
            for (DevicePort port : device.ports()) {
                DevicePort peer = port.peer;
                NodeBuilder far = peer == null ? null : nodes.get(peer.device);
                if (peer != null && far != null && !node.isLinked(port.number)) {
                    builder.connect(node, port.number, far, peer.number, rate(port, peer));
                }
            }
        }
        return builder.build();
    }

    static boolean hasKnownRate(DevicePort port) {
        return rateCode(port) != null;
    }

    /** FDR10 reads as QDR. Only Mellanox has it, and simulators, which name no vendor. */
    static boolean mayBeFdr10(DevicePort port) {
        int vendor = port.device.nodeInfo.get(NodeInfo.VENDOR_ID);
        RateCode rate = rateCode(port);
        return (vendor == MELLANOX || vendor == 0) && rate != null && rate.speed() == RateCode.Speed.QDR;
    }

    private static NodeBuilder addNode(FabricBuilder builder, Device device) {
        Struct info = device.nodeInfo;
        NodeBuilder node = builder.addNode(kind(device), device.guid(), device.description, device.portCount())
                .systemImageGuid(info.getLong(NodeInfo.SYSTEM_IMAGE_GUID))
                .device(info.get(NodeInfo.VENDOR_ID), info.get(NodeInfo.DEVICE_ID))
                .enhancedPort0(device.isSwitch() && device.switchInfo().isSet(SwitchInfo.ENHANCED_PORT_0));
        for (DevicePort port : device.ports()) {
            if (port.isEndPort() && port.isRead()) {
                node.portGuid(port.number, port.agent().portGuid())
                        .lid(
                                port.number,
                                port.info().get(PortInfo.LID),
                                port.info().get(PortInfo.LMC));
            }
        }
        return node;
    }

    private static NodeKind kind(Device device) {
        boolean aggregates = AggregationNodes.isOne(
                device.description, device.nodeInfo.get(NodeInfo.VENDOR_ID), device.nodeInfo.get(NodeInfo.DEVICE_ID));
        return switch (device.type()) {
            case NodeInfo.TYPE_SWITCH -> NodeKind.SWITCH;
            case NodeInfo.TYPE_ROUTER -> NodeKind.ROUTER;
            default -> aggregates ? NodeKind.AGGREGATION_NODE : NodeKind.ADAPTER;
        };
    }

    private static LinkRate rate(DevicePort port, DevicePort peer) {
        RateCode code = rateCode(hasKnownRate(port) ? port : peer);
        if (code == null) {
            return SLOWEST;
        }
        return new LinkRate(
                code.width(),
                port.isFdr10 || peer.isFdr10
                        ? LinkSpeed.FDR10
                        : LinkSpeed.valueOf(code.speed().name()));
    }

    private static @Nullable RateCode rateCode(DevicePort port) {
        return RateCode.read(port.info(), port.endPort().info());
    }
}
