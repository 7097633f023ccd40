package org.ibtwin.manager.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Guids;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;
import org.jspecify.annotations.Nullable;

/** A node as one discovery finds it. */
final class Device {
    final Struct nodeInfo;
    String description = "";
    private @Nullable Struct switchInfo;
    private final List<DevicePort> ports = new ArrayList<>();

    Device(Struct nodeInfo) {
        this.nodeInfo = nodeInfo.slice(0, NodeInfo.BYTES).copy();
        for (int number = isSwitch() ? 0 : 1; number <= portCount(); number++) {
            ports.add(new DevicePort(this, number));
        }
    }

    long guid() {
        return nodeInfo.getLong(NodeInfo.NODE_GUID);
    }

    int type() {
        return nodeInfo.get(NodeInfo.NODE_TYPE);
    }

    boolean isSwitch() {
        return type() == NodeInfo.TYPE_SWITCH;
    }

    int portCount() {
        return nodeInfo.get(NodeInfo.PORT_COUNT);
    }

    List<DevicePort> ports() {
        return ports;
    }

    DevicePort port(int number) {
        return ports.get(number - ports.getFirst().number);
    }

    Struct switchInfo() {
        return requireNonNull(switchInfo);
    }

    void setSwitchInfo(Struct answer) {
        switchInfo = answer.slice(0, SwitchInfo.BYTES).copy();
    }

    @Override
    public String toString() {
        return description.isBlank()
                ? Guids.format(guid())
                : "'" + description.strip() + "' (" + Guids.format(guid()) + ")";
    }
}
