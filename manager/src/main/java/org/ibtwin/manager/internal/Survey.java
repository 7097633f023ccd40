package org.ibtwin.manager.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SwitchInfo;

/** The result of a discovery: the devices, and the same as a {@link Fabric} with the LIDs that were found. */
final class Survey {
    private final DevicePort home;
    private final List<Device> devices;
    private final Fabric fabric;
    private final List<DevicePort> endPorts;
    private final Map<DevicePort, ManagerInfo> managers;
    private final Doubts doubts;

    Survey(DevicePort home, List<Device> found, Map<DevicePort, ManagerInfo> managers, Doubts doubts) {
        this.home = home;
        // In this order, routes depend neither on where the manager is nor on which answer came first.
        this.devices = found.stream()
                .sorted(Comparator.comparing(Device::guid, Long::compareUnsigned))
                .toList();
        this.fabric = Models.fabric(devices);
        this.endPorts = fabric.endPorts().stream().map(this::port).toList();
        this.managers = managers;
        this.doubts = doubts;
    }

    /** Returns the manager's own port. */
    DevicePort home() {
        return home;
    }

    Fabric fabric() {
        return fabric;
    }

    List<Device> devices() {
        return devices;
    }

    List<DevicePort> endPorts() {
        return endPorts;
    }

    /** The node is one of {@link #fabric()} or of a copy with other LIDs. */
    Device device(Node node) {
        return devices.get(node.index());
    }

    DevicePort port(Port port) {
        return device(port.node()).port(port.number());
    }

    Map<DevicePort, ManagerInfo> managers() {
        return managers;
    }

    List<ManagerInfo> otherManagers() {
        return managers.values().stream().sorted(ManagerInfo.BY_RANK).toList();
    }

    Doubts doubts() {
        return doubts;
    }

    List<Notice> notices() {
        List<Notice> notices = new ArrayList<>(doubts.notices());
        List<Link> unrated = fabric.links().stream()
                .filter(link -> !Models.hasKnownRate(port(link.a())) && !Models.hasKnownRate(port(link.b())))
                .toList();
        if (!unrated.isEmpty()) {
            notices.add(new Notice("unknown-rate", "took the unknown rate of " + Listing.of(unrated, 3) + " for 1xSDR")
                    .withItems(unrated));
        }
        return notices;
    }

    /** Takes over what was known of the tables of each port that has neither restarted nor had another manager. */
    void inherit(Survey earlier) {
        Map<Long, DevicePort> byGuid = new HashMap<>();
        earlier.endPorts.forEach(port -> byGuid.put(port.agent().portGuid(), port));
        for (DevicePort port : endPorts) {
            DevicePort.Agent agent = port.agent();
            DevicePort before = byGuid.get(agent.portGuid());
            if (before != null && isUntouched(before, port)) {
                port.reach(new DevicePort.Agent(
                        agent.portGuid(), agent.route(), before.agent().held()));
            }
        }
    }

    private static boolean isUntouched(DevicePort before, DevicePort now) {
        return Fields.agree(
                        before.device.nodeInfo,
                        now.device.nodeInfo,
                        List.of(NodeInfo.NODE_GUID, NodeInfo.NODE_TYPE, NodeInfo.PARTITION_CAP))
                && before.number == now.number
                && Fields.agree(before.info(), now.info(), List.of(PortInfo.LID, PortInfo.SM_LID, PortInfo.STATE))
                && (!now.device.isSwitch()
                        || Fields.agree(
                                before.device.switchInfo(),
                                now.device.switchInfo(),
                                List.of(SwitchInfo.LINEAR_FDB_TOP, SwitchInfo.PARTITION_ENFORCEMENT_CAP)));
    }
}
