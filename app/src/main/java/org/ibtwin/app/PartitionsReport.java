package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionMulticast;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/** The members and settings of each partition, and who can reach whom, by groups of ports with the same P_Keys. */
final class PartitionsReport implements Report {
    private static final int ROWS_SHOWN = 30;
    private static final int NAMES_SHOWN = 6;
    private static final int LIST_CHARS = 100;

    private final PartitionTables tables;
    private final boolean all;
    private final List<List<Port>> groups;

    PartitionsReport(PartitionTables tables, boolean all) {
        this.tables = tables;
        this.all = all;
        List<Port> hostsFirst = new ArrayList<>(tables.fabric().hostPorts());
        tables.fabric().endPorts().stream()
                .filter(port -> port.node().kind() != NodeKind.ADAPTER)
                .forEach(hostsFirst::add);
        groups = tables.groups(hostsFirst);
    }

    @Override
    public void writeText(Text text) {
        text.heading("Partitions");
        List<Partition> partitions = tables.partitions();
        partitions.stream().limit(limit(ROWS_SHOWN)).forEach(partition -> writePartition(text, partition));
        writeRest(text, partitions.size());

        text.heading("Who can reach whom");
        for (int group = 0; group < Math.min(groups.size(), limit(ROWS_SHOWN)); group++) {
            text.line("  Group " + (group + 1) + ": " + describe(groups.get(group)));
            Map<Partition, List<Integer>> reach = reachByPartition(group);
            reach.forEach(
                    (partition, others) -> text.line("      reaches " + (others.size() == 1 ? "group " : "groups ")
                            + Listing.of(others, limit(ROWS_SHOWN)) + " through " + partition));
            if (reach.isEmpty()) {
                text.line("      reaches no group, not even its own");
            }
        }
        writeRest(text, groups.size());
    }

    private void writePartition(Text text, Partition partition) {
        List<Port> full = tables.members(partition, Membership.FULL);
        String fullMembers = describe(full);
        if (tables.unplacedManagerIsFull(partition)
                && full.size() < tables.fabric().endPorts().size()) {
            fullMembers = (full.isEmpty() ? "" : fullMembers + "; ") + "the subnet manager (place it with --sm-port)";
        }
        Table table = Table.plain()
                .row("      full", fullMembers)
                .row("      limited", describe(tables.members(partition, Membership.LIMITED)));
        for (PartitionMulticast group : partition.groups()) {
            table.row(
                    group.ipoibBroadcast() ? "      IPoIB" : "      group",
                    describe(group) + (group.ipoibBroadcast() ? "" : ", " + group.mgid()));
        }
        String level = partition.serviceLevel() == 0
                ? ""
                : ", service level " + partition.serviceLevel() + " (if OpenSM runs with --qos)";
        text.line("  " + partition + level).table(table);
    }

    private void writeRest(Text text, int rows) {
        if (rows > limit(ROWS_SHOWN)) {
            text.line(Text.format("  and %,d more, which --all and --json list", rows - ROWS_SHOWN));
        }
    }

    /** Names each group that this one reaches once, under the first partition that joins them. */
    private Map<Partition, List<Integer>> reachByPartition(int group) {
        Map<Partition, List<Integer>> reach = new LinkedHashMap<>();
        for (int other : reachedBy(group)) {
            Partition through =
                    tables.access(portOf(group), portOf(other - 1)).through().getFirst();
            reach.computeIfAbsent(through, _ -> new ArrayList<>()).add(other);
        }
        return reach;
    }

    /** Returns the groups by their numbers, which start at 1. */
    private List<Integer> reachedBy(int group) {
        return IntStream.range(0, groups.size())
                .filter(other -> tables.access(portOf(group), portOf(other)).isAllowed())
                .mapToObj(other -> other + 1)
                .toList();
    }

    private Port portOf(int group) {
        return groups.get(group).getFirst();
    }

    private static String describe(PartitionMulticast group) {
        String mtu = group.mtuBytes().isPresent() ? count(group.mtuBytes().getAsInt(), "byte") : "unknown";
        String rate = group.rateGbps().isPresent()
                ? Text.format("%.1f", group.rateGbps().getAsDouble()).replace(".0", "") + " Gb/s"
                : "unknown";
        return Text.format(
                "MTU %s (mtu=%d), rate %s (rate=%d), service level %d",
                mtu, group.mtuCode(), rate, group.rateCode(), group.serviceLevel());
    }

    /** Lists whole hosts by name and the others by port, and only counts the nodes that are no hosts. */
    private String describe(List<Port> ports) {
        Set<Port> members = new HashSet<>(ports);
        List<String> whole = new ArrayList<>();
        List<Port> single = new ArrayList<>();
        for (Host host : tables.fabric().hosts()) {
            List<Port> own =
                    host.linkedPorts().stream().filter(members::contains).toList();
            if (!own.isEmpty() && own.equals(host.linkedPorts())) {
                whole.add(host.name());
            } else {
                single.addAll(own);
            }
        }
        List<String> parts = new ArrayList<>();
        if (!whole.isEmpty()) {
            String list = HostList.compress(whole);
            parts.add(list.length() <= limit(LIST_CHARS) ? list : Listing.of(whole, NAMES_SHOWN) + " hosts");
        }
        if (!single.isEmpty()) {
            parts.add(Listing.of(single, limit(NAMES_SHOWN)));
        }
        addCount(parts, ports, NodeKind.SWITCH, "switch", "switches");
        addCount(parts, ports, NodeKind.AGGREGATION_NODE, "aggregation node", "aggregation nodes");
        addCount(parts, ports, NodeKind.ROUTER, "router port", "router ports");
        return parts.isEmpty() ? "none" : String.join("; ", parts);
    }

    private static void addCount(List<String> parts, List<Port> ports, NodeKind kind, String one, String many) {
        long count = ports.stream().filter(port -> port.node().kind() == kind).count();
        if (count > 0) {
            parts.add(count(count, one, many));
        }
    }

    private int limit(int usual) {
        return all ? Integer.MAX_VALUE : usual;
    }

    @Override
    public void writeJson(Json json) {
        json.objects(
                "partitions",
                tables.partitions(),
                (item, partition) -> item.put("name", partition.name())
                        .put("pkey", Partition.formatPkey(partition.pkey()))
                        .put("service_level", partition.serviceLevel())
                        .strings("full_members", tables.members(partition, Membership.FULL))
                        .strings("limited_members", tables.members(partition, Membership.LIMITED))
                        .objects("multicast_groups", partition.groups(), PartitionsReport::writeMulticast));
        json.objects(
                "port_groups",
                IntStream.range(0, groups.size()).boxed().toList(),
                (item, group) -> item.put("group", group + 1)
                        .strings("ports", groups.get(group))
                        .strings(
                                "pkeys",
                                tables.pkeyTable(portOf(group)).stream()
                                        .map(Partition::formatPkey)
                                        .toList())
                        .integers("reaches", reachedBy(group)));
    }

    private static void writeMulticast(Json json, PartitionMulticast group) {
        json.put("mgid", group.mgid())
                .put("ipoib_broadcast", group.ipoibBroadcast())
                .put("service_level", group.serviceLevel());
        group.mtuBytes().ifPresent(bytes -> json.put("mtu_bytes", bytes));
        group.rateGbps().ifPresent(gbps -> json.put("rate_gbps", gbps));
    }
}
