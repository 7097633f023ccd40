package org.ibtwin.manager.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;
import org.ibtwin.wire.internal.UnicastTable;

/** Reads who manages a subnet, and the forwarding tables that they have set. */
final class SettingsSweep {
    private static final int SWITCHES_NAMED = 3;

    private final Session session;
    private final Survey survey;
    private final ForwardingTables.Builder tables;
    private final Map<DevicePort, ManagerInfo> managers;
    private final SortedSet<Node> unread = new TreeSet<>(Comparator.comparingInt(Node::index));

    SettingsSweep(Session session, Survey survey) {
        this.session = session;
        this.survey = survey;
        this.tables = ForwardingTables.builder(survey.fabric());
        this.managers = new HashMap<>(survey.managers());
    }

    void start() {
        // Discovery takes the manager at its own port for itself.
        DevicePort home = survey.home();
        if (home.can(PortInfo.CAP_IS_SM)) {
            session.requests().send(Request.smInfo(home.route(), 0, manager -> managers.put(home, manager), _ -> {}));
        }
        // This goes round the switches for each block, since an agent has room for few SMPs at once.
        IntStream.rangeClosed(0, tables.topLid() / UnicastTable.ENTRIES)
                .forEach(block -> session.requests().forEach(survey.fabric().switches(), node -> read(node, block)));
    }

    /** Leaves the tables out if a part is unknown, since that part would pass for missing routes. */
    void addTo(Snapshot.Builder snapshot) {
        if (unread.isEmpty()) {
            snapshot.tables(tables.build());
        }
        for (Port port : survey.fabric().endPorts()) {
            ManagerInfo manager = managers.get(survey.port(port));
            if (manager != null) {
                ManagerReading.State state =
                        ManagerReading.State.valueOf(manager.role().name());
                snapshot.add(new ManagerReading(PortRef.of(port), state, manager.priority()));
            }
        }
    }

    List<Notice> notices() {
        String message = "kept no forwarding tables, since those of " + Listing.of(unread, SWITCHES_NAMED)
                + " could not be read";
        return unread.isEmpty() ? List.of() : List.of(new Notice("unreadable-tables", message).withItems(unread));
    }

    private void read(Node node, int block) {
        Device device = survey.device(node);
        int topLid = Math.min(device.switchInfo().get(SwitchInfo.LINEAR_FDB_TOP), tables.topLid());
        int firstLid = block * UnicastTable.ENTRIES;
        if (topLid > 0 && firstLid <= topLid && !unread.contains(node)) {
            session.requests()
                    .send(Request.get(
                            device.port(0).route(),
                            new Block(UnicastTable.ID, block),
                            ports -> take(node, firstLid, topLid, ports),
                            _ -> unread.add(node)));
        }
    }

    private void take(Node node, int firstLid, int topLid, Struct ports) {
        for (int entry = 0; entry < UnicastTable.ENTRIES && firstLid + entry <= topLid; entry++) {
            tables.set(node.switchIndex(), firstLid + entry, ports.get(UnicastTable.PORT.at(entry)));
        }
    }
}
