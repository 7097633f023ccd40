package org.ibtwin.manager.internal;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.MulticastTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.multicast.MulticastRouter;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MulticastTable;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;

/** Keeps the multicast groups that the administrator asks for, and writes their trees. */
final class MulticastWriter {
    private final Session session;
    private Map<Integer, List<Long>> groups = Map.of();

    /** The highest LID that a group has ever had. The tables are kept right up to there. */
    private int topLid = Lids.MAX_UNICAST;

    private boolean isDue;

    MulticastWriter(Session session) {
        this.session = session;
    }

    void setGroups(Map<Integer, ? extends Collection<Long>> portGuidsByLid) {
        Map<Integer, List<Long>> copy = new TreeMap<>();
        portGuidsByLid.forEach((lid, guids) -> {
            ManagerOptions.requireRange("a multicast LID", lid, MulticastTables.FIRST_LID, MulticastTables.LAST_LID);
            copy.put(lid, guids.stream().sorted().toList());
        });
        isDue |= !copy.equals(groups);
        groups = copy;
        topLid = copy.keySet().stream().reduce(topLid, Math::max);
    }

    boolean isDue() {
        return isDue;
    }

    void write(Installer installer, Plan plan) {
        isDue = false;
        if (topLid < MulticastTables.FIRST_LID) {
            return;
        }
        try {
            MulticastTables trees = MulticastRouter.route(plan.fabric(), members(plan.fabric()));
            session.requests()
                    .forEach(
                            plan.fabric().switches(),
                            node -> write(installer, plan.survey().device(node), node, trees));
        } catch (InputException refusal) {
            session.problem("multicast-unrouted", "left the multicast tables alone, since " + refusal.getMessage());
        }
    }

    private Map<Integer, List<Port>> members(Fabric fabric) {
        Map<Long, Port> byGuid = new HashMap<>();
        fabric.endPorts().stream()
                .filter(port -> port.node().isSwitch() || port.peer().node().isSwitch())
                .forEach(port -> byGuid.put(port.guid(), port));
        Map<Integer, List<Port>> members = new TreeMap<>();
        groups.forEach((lid, guids) -> members.put(
                lid, guids.stream().filter(byGuid::containsKey).map(byGuid::get).toList()));
        return members;
    }

    private void write(Installer installer, Device device, Node node, MulticastTables trees) {
        DevicePort port = device.port(0);
        int wanted = topLid - Lids.MAX_UNICAST;
        int entries = Math.min(wanted, device.switchInfo().get(SwitchInfo.MULTICAST_FDB_CAP));
        if (entries < wanted) {
            session.problem("multicast-table-full", "some switches have room for only " + entries + " multicast LIDs");
        }
        if (entries > 0 && port.can(PortInfo.CAP_MULTICAST_FDB_TOP)) {
            Struct info = device.switchInfo().copy().set(SwitchInfo.MULTICAST_FDB_TOP, Lids.MAX_UNICAST + entries);
            installer.write(device, info, () -> {});
        }
        for (int number = 0; number < Block.count(entries, MulticastTable.ENTRIES); number++) {
            for (int position = 0; position <= node.portCount() / MulticastTable.PORTS_PER_POSITION; position++) {
                Block block = new Block(MulticastTable.ID, MulticastTable.modifier(position, number));
                Struct masks = masks(trees, node, number, position);
                installer.learn(port, block, () -> installer.write(port, block, masks));
            }
        }
    }

    private static Struct masks(MulticastTables trees, Node node, int block, int position) {
        Struct masks = Struct.zeros(Mad.SMP_DATA_BYTES);
        int firstPort = position * MulticastTable.PORTS_PER_POSITION;
        for (int entry = 0; entry < MulticastTable.ENTRIES; entry++) {
            int lid = MulticastTables.FIRST_LID + block * MulticastTable.ENTRIES + entry;
            long[] words = trees.portMask(node.switchIndex(), lid)
                    .get(firstPort, firstPort + MulticastTable.PORTS_PER_POSITION)
                    .toLongArray();
            masks.set(MulticastTable.PORT_MASK.at(entry), words.length == 0 ? 0 : words[0]);
        }
        return masks;
    }
}
