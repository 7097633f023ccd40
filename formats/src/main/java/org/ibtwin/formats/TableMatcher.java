package org.ibtwin.formats;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.formats.DumpedTables.Table;
import org.ibtwin.formats.internal.Notices;

/** Ties dumped tables to the switches and LIDs of a fabric, or finds that they belong to another. */
final class TableMatcher {
    /** Fewer misdeliveries than this are faults for a check to report, however small the fabric. */
    private static final int MIN_MISDELIVERIES = 4;

    private final DumpedTables dumped;
    private final Fabric fabric;
    private final String source;
    private final Notices notices;
    private final Map<Node, Table> tables = new LinkedHashMap<>();

    TableMatcher(DumpedTables dumped, Fabric fabric, String source, Notices notices) {
        this.dumped = dumped;
        this.fabric = fabric;
        this.source = source;
        this.notices = notices;
    }

    ForwardingTables match() {
        matchSwitches();
        int switches = fabric.switches().size();
        if (2 * tables.size() < Math.min(dumped.bySwitchGuid.size(), switches) || tables.isEmpty()) {
            throw otherFabric(
                    "only " + tables.size() + " of their " + dumped.bySwitchGuid.size() + " switches are in this one");
        }
        LidMapping lids = new LidMapping(dumped, fabric, source, notices);
        if (!lids.namesPorts()) {
            requireSameLids();
        }
        if (lids.namesStrangers() || tables.size() < Math.max(dumped.bySwitchGuid.size(), switches)) {
            requireSameCabling(lids);
        }
        ForwardingTables.Builder result = ForwardingTables.builder(fabric);
        for (Node node : fabric.switches()) {
            Table table = tables.get(node);
            if (table == null) {
                notices.add(
                        "missing-table", source, "some switches have no table, so they forward nothing", node.name());
                continue;
            }
            for (int lid = 1; lid <= result.topLid(); lid++) {
                result.set(node.switchIndex(), lid, table.port(lids.dumpedLid(lid)));
            }
        }
        return result.build();
    }

    private void matchSwitches() {
        Map<Long, Node> byGuid = new HashMap<>();
        Map<String, Node> byName = new HashMap<>();
        for (Node node : fabric.switches()) {
            byGuid.putIfAbsent(node.guid(), node);
            if (node.guidOrigin() == GuidOrigin.NAME) {
                byName.putIfAbsent(node.description(), node);
            }
        }
        for (Table table : dumped.bySwitchGuid.values()) {
            Node node = byGuid.getOrDefault(table.switchGuid, byName.get(table.description));
            if (node == null || tables.putIfAbsent(node, table) != null) {
                String problem = "skipped the tables of switches that the fabric lacks";
                notices.add("unknown-switch", table.place, problem, Guids.format(table.switchGuid));
            }
        }
    }

    /** A switch sends its own LID to port 0, which shows whether tables without GUIDs have the fabric's LIDs. */
    private void requireSameLids() {
        long renumbered = tables.entrySet().stream()
                .filter(entry -> hasOtherLid(entry.getKey(), entry.getValue()))
                .count();
        if (2 * renumbered > tables.size()) {
            throw new InputException(source + ": the tables use other LIDs than the fabric, and name no port GUIDs;"
                    + " give the .lst file that was written with them as the fabric, or use opensm-lfts.dump");
        }
    }

    private static boolean hasOtherLid(Node node, Table table) {
        return table.port(node.port(0).lid()) != 0
                && IntStream.range(1, table.lidLimit()).anyMatch(lid -> table.port(lid) == 0);
    }

    /** Generated fabrics of any shape share their GUIDs. Tables of this one take most hosts' packets the last hop. */
    private void requireSameCabling(LidMapping lids) {
        int delivered = 0;
        int misdelivered = 0;
        for (Port host : fabric.hostPorts()) {
            Table table = tables.get(host.peer().node());
            int port = table == null ? ForwardingTables.NO_ROUTE : table.port(lids.dumpedLid(host.lid()));
            if (port == host.peer().number()) {
                delivered++;
            } else if (port != ForwardingTables.NO_ROUTE) {
                misdelivered++;
            }
        }
        if (misdelivered >= MIN_MISDELIVERIES && misdelivered > delivered) {
            throw otherFabric("their devices differ, and " + misdelivered + " of " + (delivered + misdelivered)
                    + " host ports are not where they expect them");
        }
    }

    private InputException otherFabric(String evidence) {
        String place = dumped.bySwitchGuid.values().iterator().next().place;
        return new InputException(place + ": these tables are from another fabric: " + evidence
                + "; dump the fabric and its tables at the same time");
    }
}
