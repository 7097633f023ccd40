package org.ibtwin.manager.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.Struct;

/** The subnet as the master last configured it. Attributes are copies of what the nodes last answered. */
public final class SubnetSnapshot {
    private final Plan plan;
    private final List<ManagerInfo> managers;

    SubnetSnapshot(Plan plan, ManagerInfo master) {
        this.plan = plan;
        this.managers = Stream.concat(Stream.of(master), plan.survey().otherManagers().stream())
                .toList();
    }

    /** Returns the nodes in the order of their GUIDs, with the LIDs that they were given. */
    public Fabric fabric() {
        return plan.fabric();
    }

    public Routes routes() {
        return plan.routes();
    }

    public PartitionTables partitions() {
        return plan.partitions();
    }

    public ManagerOptions options() {
        return plan.options();
    }

    public Port managerPort() {
        return plan.managerPort();
    }

    /** Returns the master first. */
    public List<ManagerInfo> managers() {
        return managers;
    }

    /** Returns the NodeInfo as it reads through one of {@link Fabric#endPorts()}. */
    public Struct nodeInfo(Port endPort) {
        return plan.survey()
                .device(endPort.node())
                .nodeInfo
                .copy()
                .set(NodeInfo.PORT_GUID, endPort.guid())
                .set(NodeInfo.LOCAL_PORT, endPort.number());
    }

    /** Returns the PortInfo with its M_Key blanked. An adapter's port without a link has none. */
    public Optional<Struct> portInfo(Port port) {
        DevicePort found = plan.survey().port(port);
        return found.isRead() ? Optional.of(found.info().copy().set(PortInfo.M_KEY, 0)) : Optional.empty();
    }

    public Struct switchInfo(Node switchNode) {
        return plan.survey().device(switchNode).switchInfo().copy();
    }
}
