package org.ibtwin.manager.internal;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;

/** The second half of a sweep: LIDs, routes, tables, and then ports, so that no link carries data before its time. */
final class Configuration {
    private final Session session;
    private final Requests requests;
    private final Survey survey;
    private final Installer installer;
    private final UnicastWriter unicast;

    Configuration(Session session, Survey survey, Installer installer) {
        this.session = session;
        this.requests = session.requests();
        this.survey = survey;
        this.installer = installer;
        this.unicast = new UnicastWriter(requests, installer, survey);
    }

    /**
     * Schedules all steps.
     *
     * @throws InputException if the subnet has too few LIDs
     */
    void start(LidBook lids, RouteKeeper routes, MulticastWriter multicast, Consumer<Plan> done) {
        Fabric fabric = lids.assign(survey.fabric(), unicast.capacity());
        int topLid = fabric.endPorts().stream()
                .mapToInt(port -> port.lid() + port.lidCount() - 1)
                .max()
                .orElseThrow();
        requests.then(() -> unicast.read(topLid));
        requests.then(() -> install(Plan.of(survey, session.options(), routes.route(survey, fabric)), multicast, done));
    }

    private void install(Plan plan, MulticastWriter multicast, Consumer<Plan> done) {
        Fabric fabric = plan.fabric();
        PKeyWriter pkeys = new PKeyWriter(session, installer, plan);
        PortSettings ports = new PortSettings(installer, plan);
        List<Port> roundRobin = fabric.ports().stream()
                .sorted(Comparator.comparingInt(Port::number))
                .toList();
        requests.then(() -> requests.forEach(fabric.switches(), node -> configureSwitch(survey.device(node), plan)));
        requests.then(() -> unicast.write(plan.routes().tables()));
        requests.then(() -> multicast.write(installer, plan));
        requests.then(pkeys::read);
        requests.then(pkeys::write);
        requests.then(() -> requests.forEach(roundRobin, new QosWriter(installer, plan)::write));
        requests.then(() -> tell(installer.tablesWritten()));
        requests.then(() -> requests.forEach(roundRobin, ports::configureAndArm));
        requests.then(() -> requests.forEach(roundRobin, ports::activate));
        requests.then(() -> {
            tell(ports.result());
            done.accept(plan);
        });
    }

    private void configureSwitch(Device device, Plan plan) {
        boolean hadChanged = device.switchInfo().isSet(SwitchInfo.PORT_STATE_CHANGE);
        Struct wanted = device.switchInfo()
                .copy()
                .set(SwitchInfo.LINEAR_FDB_TOP, plan.routes().tables().topLid())
                .set(SwitchInfo.LIFETIME, plan.options().lifetimes().switchLifetime())
                .set(SwitchInfo.PORT_STATE_CHANGE, false);
        installer.write(device, wanted, () -> {
            if (hadChanged) {
                device.ports().stream().skip(1).forEach(this::recheck);
            }
        });
    }

    /**
     * Clearing PortStateChange wipes out the sign of any change since discovery, so the ports are read once more. One
     * that is about to be armed needs no such check, as that would fail.
     */
    private void recheck(DevicePort port) {
        if (port.isRead() && (port.peer == null || port.state() != PortState.INIT)) {
            PortState found = port.state();
            installer.get(port, Block.portInfo(port.number), info -> {
                if (PortState.of(info.get(PortInfo.STATE)) != found) {
                    session.timetable().sweepNow(port + " changed during the last sweep");
                }
            });
        }
    }

    private void tell(ManagerEvent deed) {
        if (!session.options().dryRun()) {
            session.tell(deed);
        }
    }
}
