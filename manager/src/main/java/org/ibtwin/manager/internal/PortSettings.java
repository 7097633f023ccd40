package org.ibtwin.manager.internal;

import java.util.List;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;

/** Gives ports their addresses and link settings, and takes them from Init through Armed to Active. */
final class PortSettings {
    /** In a Set, 0 in these fields leaves them as they are, and what a Get returns may be invalid. */
    private static final List<Field> LEFT_ALONE = List.of(
            PortInfo.PHYSICAL_STATE,
            PortInfo.LINK_DOWN_DEFAULT_STATE,
            PortInfo.WIDTH_ENABLED,
            PortInfo.SPEED_ENABLED,
            PortInfo.SPEED_EXT_ENABLED,
            PortInfo.SPEED_EXT2_ENABLED);

    private final Installer installer;
    private final Plan plan;
    private int configured;
    private int armed;
    private int activated;

    PortSettings(Installer installer, Plan plan) {
        this.installer = installer;
        this.plan = plan;
    }

    /** Returns the attribute of a Set that gives a port this PortInfo. */
    static Struct asSet(DevicePort port, Struct wanted) {
        Struct data = wanted.copy();
        LEFT_ALONE.forEach(field -> data.set(field, 0));
        if (Fields.agree(port.info(), wanted, List.of(PortInfo.STATE))) {
            data.set(PortInfo.STATE, 0);
        }
        // A new master knows nothing of the port's multicast groups.
        boolean hasNewMaster = port.isEndPort() && !Fields.agree(port.info(), wanted, List.of(PortInfo.SM_LID));
        return data.set(PortInfo.CLIENT_REREGISTER, hasNewMaster && port.can(PortInfo.CAP_CLIENT_REREGISTER));
    }

    /** One Set does both, which saves a third of the PortInfo traffic of a bring-up. */
    void configureAndArm(Port port) {
        DevicePort target = plan.survey().port(port);
        if (port.number() != 0 && !port.isLinked()) {
            return;
        }
        Struct wanted = target.info().copy();
        if (target.isEndPort()) {
            address(port, wanted);
        }
        if (port.isLinked()) {
            link(port, wanted);
        }
        boolean arms = target.state() == PortState.INIT && hasSettableState(port);
        if (arms) {
            wanted.set(PortInfo.STATE, PortState.ARMED.code());
        }
        if (!Fields.agree(target, target.info(), wanted)) {
            installer.write(target, wanted, () -> {
                configured++;
                armed += arms ? 1 : 0;
            });
        }
    }

    void activate(Port port) {
        DevicePort target = plan.survey().port(port);
        boolean peerIsReady =
                !port.isLinked() || plan.survey().port(port.peer()).state().compareTo(PortState.ARMED) >= 0;
        if (target.state() == PortState.ARMED && hasSettableState(port) && peerIsReady) {
            Struct wanted = target.info().copy().set(PortInfo.STATE, PortState.ACTIVE.code());
            installer.write(target, wanted, () -> activated++);
        }
    }

    ManagerEvent.PortsActivated result() {
        return new ManagerEvent.PortsActivated(configured, armed, activated);
    }

    private static boolean hasSettableState(Port port) {
        return port.isLinked() || (port.number() == 0 && port.node().hasEnhancedPort0());
    }

    private void address(Port port, Struct info) {
        ManagerOptions options = plan.options();
        int smLid = plan.managerPort().lid();
        info.set(PortInfo.LID, port.lid())
                .set(PortInfo.LMC, port.lmc())
                .set(PortInfo.SM_LID, smLid)
                .set(PortInfo.SM_SL, plan.routes().serviceLevels().of(port, smLid))
                .set(PortInfo.GID_PREFIX, options.subnetPrefix())
                .set(PortInfo.SUBNET_TIMEOUT, options.lifetimes().subnetTimeout())
                .set(PortInfo.M_KEY, options.mKey().key())
                .set(PortInfo.M_KEY_PROTECTION, options.mKey().protection())
                .set(PortInfo.M_KEY_LEASE_SECONDS, options.mKey().leaseSeconds());
    }

    private void link(Port port, Struct info) {
        int peerMtu = plan.survey().port(port.peer()).info().get(PortInfo.MTU_CAP);
        info.set(PortInfo.NEIGHBOR_MTU, Math.max(1, Math.min(info.get(PortInfo.MTU_CAP), peerMtu)))
                .set(PortInfo.OPERATIONAL_VLS, plan.lanesCode(port));
        plan.qosTables(port).ifPresent(tables -> info.set(PortInfo.VL_HIGH_LIMIT, tables.highLimit()));
        if (port.node().isSwitch()) {
            Lifetimes lifetimes = plan.options().lifetimes();
            boolean isLeaf = !port.link().joinsSwitches();
            boolean guards = plan.guardsPeer(port);
            Struct switchInfo = plan.survey().device(port.node()).switchInfo();
            info.set(PortInfo.HEAD_OF_QUEUE_LIFETIME, isLeaf ? lifetimes.leafHeadOfQueue() : lifetimes.headOfQueue())
                    .set(PortInfo.VL_STALL_COUNT, isLeaf ? lifetimes.leafStallCount() : lifetimes.stallCount())
                    .set(
                            PortInfo.PARTITION_ENFORCEMENT_INBOUND,
                            guards && switchInfo.isSet(SwitchInfo.INBOUND_ENFORCEMENT_CAP))
                    .set(
                            PortInfo.PARTITION_ENFORCEMENT_OUTBOUND,
                            guards && switchInfo.isSet(SwitchInfo.OUTBOUND_ENFORCEMENT_CAP));
        }
    }
}
