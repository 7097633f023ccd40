package org.ibtwin.health;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Partition.Member;
import org.ibtwin.fabric.Partition.Selector;
import org.ibtwin.fabric.PartitionMulticast;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.NaturalOrder;
import org.ibtwin.health.internal.Places;

/** Finds where partitions will not do what their author meant. OpenSM reports little of this. */
final class PartitionCheck {
    // A dump does not give a table's size (PartitionCap). These are what ConnectX-7 and Quantum-2 report.
    private static final int ADAPTER_TABLE_ENTRIES = 128;
    private static final int SWITCH_TABLE_ENTRIES = 8;

    private final PartitionTables tables;
    private final Findings findings;
    private final Map<Long, Node> nodesByGuid = new HashMap<>();

    private PartitionCheck(PartitionTables tables, Findings findings) {
        this.tables = tables;
        this.findings = findings;
        tables.fabric().nodes().forEach(node -> nodesByGuid.put(node.guid(), node));
    }

    static void run(PartitionTables tables, Findings findings) {
        PartitionCheck check = new PartitionCheck(tables, findings);
        for (Partition partition : tables.partitions()) {
            check.checkGuids(partition);
            check.checkFullMembers(partition);
            partition.groups().forEach(group -> check.checkGroup(partition, group));
        }
        check.checkTableSizes();
        check.checkIsolation();
        check.noteGaps();
    }

    private void checkGuids(Partition partition) {
        Set<Long> seen = new HashSet<>();
        for (Member member : partition.members()) {
            if (member.selector() == Selector.PORT_GUID
                    && tables.portsOf(member).isEmpty()
                    && seen.add(member.portGuid())) {
                reportStranger(place(partition, member.line()), member.portGuid());
            }
        }
    }

    private void reportStranger(String where, long guid) {
        Node node = nodesByGuid.get(guid);
        List<Port> ports = node == null
                ? List.of()
                : node.linkedPorts().stream().filter(port -> port.guid() != 0).toList();
        // Many adapters give port 1 the node's GUID, so with that port down the GUID may well be right.
        if (node == null
                || ports.isEmpty()
                || ports.getFirst().guid() == guid + ports.getFirst().number() - 1) {
            findings.add(
                    Problem.UNKNOWN_GUID_IN_PARTITION,
                    where,
                    ports,
                    "no cabled port has the GUID " + Guids.format(guid),
                    "OpenSM skips it without a warning. Unless the port is only down, correct the GUID (ibstat -p).");
        } else {
            findings.add(
                    Problem.NODE_GUID_IN_PARTITION,
                    where,
                    ports,
                    Guids.format(guid) + " is the node GUID of " + node + ", so OpenSM skips it",
                    "Write "
                            + String.join(
                                    " or ",
                                    ports.stream()
                                            .map(port -> Guids.format(port.guid()))
                                            .distinct()
                                            .toList())
                            + " instead.");
        }
    }

    private void checkFullMembers(Partition partition) {
        List<Port> limited = tables.members(partition, Membership.LIMITED);
        if (!limited.isEmpty()
                && tables.members(partition, Membership.FULL).isEmpty()
                && !tables.unplacedManagerIsFull(partition)) {
            findings.add(
                    Problem.NO_FULL_MEMBER,
                    place(partition, partition.line()),
                    limited,
                    "it has " + count(limited.size(), "limited member") + " in the fabric (" + Places.ports(limited)
                            + "), and limited members cannot talk to each other",
                    "Write =full after the ports that the others must reach, or defmember=full before the colon.");
        }
    }

    private void checkGroup(Partition partition, PartitionMulticast group) {
        String where = place(partition, group.line());
        String name = group.ipoibBroadcast() ? "the IPoIB broadcast group" : "group " + group.mgid();
        if (group.mtuBytes().isEmpty() || group.rateGbps().isEmpty()) {
            findings.add(
                    Problem.BAD_GROUP_CODE,
                    where,
                    List.of(),
                    name + " has "
                            + (group.mtuBytes().isEmpty() ? "mtu=" + group.mtuCode() : "rate=" + group.rateCode()),
                    "Write codes: mtu=4 is 2,048 bytes and mtu=5 is 4,096; rate=3 is 10 Gb/s, 7 is 40, 12 is 56, 16 is"
                            + " 100, 17 is 200 and 21 is 400.");
            return;
        }
        double gbps = group.rateGbps().getAsDouble();
        List<Port> slow = tables.fabric().hostPorts().stream()
                .filter(port -> signalGbps(port.link().rate()) < gbps)
                .filter(port -> tables.membership(port, partition) != Membership.NONE)
                .toList();
        if (!slow.isEmpty()) {
            findings.add(
                    Problem.GROUP_TOO_FAST,
                    where,
                    slow,
                    name + " has rate=" + group.rateCode() + ", which is above the links of " + Places.ports(slow),
                    "Lower the group's rate, or bring these links up to it.");
        }
    }

    private static double signalGbps(LinkRate rate) {
        return rate.width() * rate.speed().laneSignalGbps();
    }

    private void checkTableSizes() {
        for (Port port : tables.fabric().endPorts()) {
            Node node = port.node();
            int entries = node.isSwitch() ? SWITCH_TABLE_ENTRIES : ADAPTER_TABLE_ENTRIES;
            int keys = tables.pkeyTable(port).size();
            if (keys > entries && node.kind() != NodeKind.AGGREGATION_NODE) {
                findings.add(
                        node.isSwitch() ? Problem.SWITCH_PKEY_TABLE_OVERFLOW : Problem.PKEY_TABLE_OVERFLOW,
                        Places.port(port),
                        List.of(port),
                        "it is given " + keys + " P_Keys, and such a table usually holds " + entries,
                        "Those that do not fit are left out. See PartCap in smpquery nodeinfo"
                                + (node.isSwitch() ? ", and write ALL_CAS for ALL." : ", and use fewer partitions."));
            }
        }
    }

    private void checkIsolation() {
        List<List<Port>> groups = tables.groups(tables.fabric().hostPorts());
        List<Port> isolated = new ArrayList<>();
        for (List<Port> group : groups) {
            boolean hasPartner = groups.stream()
                    .filter(other -> !other.getLast().equals(group.getFirst()))
                    .anyMatch(other ->
                            tables.access(group.getFirst(), other.getLast()).isAllowed());
            if (!hasPartner) {
                isolated.addAll(group);
            }
        }
        isolated.sort(Comparator.comparing(Port::toString, NaturalOrder::compare));
        if (!isolated.isEmpty() && tables.fabric().hostPorts().size() > 1) {
            findings.add(
                    Problem.ISOLATED_HOSTS,
                    Places.ports(isolated),
                    isolated,
                    "no partition lets " + count(isolated.size(), "host port") + " reach another host port",
                    "If that is not meant, add them to a partition, or write Default=0x7fff, ipoib : ALL=full;");
        }
    }

    private void noteGaps() {
        boolean selfMatters = tables.partitions().stream().anyMatch(this::unplacedManagerMatters);
        if (selfMatters) {
            findings.note("unknown-manager", "the subnet manager's port is not given, so SELF stands for no port");
        }
        if (tables.fabric().nodes().stream().anyMatch(node -> node.guidOrigin() == GuidOrigin.NAME)) {
            findings.note("derived-guids", "the fabric's file lacks GUIDs, so partitions that list GUIDs cannot match");
        }
    }

    private boolean unplacedManagerMatters(Partition partition) {
        return tables.unplacedManagerIsFull(partition)
                && tables.members(partition, Membership.FULL).size()
                        < tables.fabric().endPorts().size();
    }

    private static String place(Partition partition, int line) {
        return "partition " + partition + (line == 0 ? "" : ", line " + line);
    }
}
