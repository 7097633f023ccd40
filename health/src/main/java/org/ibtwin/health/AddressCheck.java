package org.ibtwin.health;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.health.internal.Places;

/** Checks that each GUID and each LID has one owner, and that each end port has a LID. */
final class AddressCheck {
    static final String DUPLICATE_GUID_ADVICE =
            "Unplug one of the devices, then burn a GUID of its own into it. The subnet manager cannot tell them apart.";

    private AddressCheck() {}

    static void run(Fabric fabric, Findings findings) {
        checkGuids(fabric, findings);
        List<Port> endPorts = fabric.endPorts();
        if (endPorts.stream().allMatch(port -> port.lid() == Lids.NONE)) {
            findings.note(
                    "no-lids",
                    "no port has a LID, as in a design; if this is a live fabric, no subnet manager is running");
            return;
        }
        endPorts.forEach(port -> checkLid(port, findings));
        checkOverlaps(endPorts, findings);
    }

    private static void checkGuids(Fabric fabric, Findings findings) {
        Map<Long, List<Port>> byNodeGuid = new LinkedHashMap<>();
        for (Node node : fabric.nodes()) {
            List<Port> cabled = node.isSwitch() ? List.of() : node.linkedPorts();
            add(byNodeGuid, node.guid(), cabled.isEmpty() ? node.ports().getFirst() : cabled.getFirst());
        }
        Map<Long, List<Port>> byPortGuid = new LinkedHashMap<>();
        fabric.endPorts().forEach(port -> add(byPortGuid, port.guid(), port));
        // Cloned nodes share their port GUIDs too, which is one fault and not two.
        byPortGuid.values().removeIf(AddressCheck::areOfClones);
        reportShared(byNodeGuid, "node GUID", findings);
        reportShared(byPortGuid, "port GUID", findings);
    }

    private static boolean areOfClones(List<Port> ports) {
        return ports.stream().map(Port::node).distinct().count() == ports.size()
                && ports.stream().map(port -> port.node().guid()).distinct().count() == 1;
    }

    private static void add(Map<Long, List<Port>> owners, long guid, Port port) {
        if (guid != 0) {
            owners.computeIfAbsent(guid, _ -> new ArrayList<>()).add(port);
        }
    }

    private static void reportShared(Map<Long, List<Port>> owners, String kind, Findings findings) {
        owners.forEach((guid, ports) -> {
            if (ports.size() > 1) {
                String evidence = kind + " " + Guids.format(guid) + " is in use " + ports.size() + " times";
                findings.add(Problem.DUPLICATE_GUID, located(ports), ports, evidence, DUPLICATE_GUID_ADVICE);
            }
        });
    }

    private static void checkLid(Port port, Findings findings) {
        List<Port> ports = List.of(port);
        if (!isUnicast(port)) {
            String reason = port.lid() == Lids.NONE
                    ? "it has not been given one"
                    : "LID " + port.lid() + " is outside the unicast range, 1 to " + Lids.MAX_UNICAST;
            findings.add(
                    Problem.INVALID_LID,
                    located(ports),
                    ports,
                    reason,
                    "Nothing can be sent to such a port. Look for its GUID in the subnet manager's log"
                            + (port.node().isSwitch() ? "." : ", and see that the host's driver is loaded."));
        } else if (!Lids.isValid(port.lid(), port.lmc())) {
            findings.add(
                    Problem.MISALIGNED_LID,
                    located(ports),
                    ports,
                    "with LMC " + port.lmc() + ", LID " + port.lid() + " should be a multiple of " + port.lidCount(),
                    "Let the subnet manager assign LIDs afresh: opensm --reassign_lids.");
        }
    }

    /** Sweeps over the ports by LID, and reports each run of ranges that overlap. */
    private static void checkOverlaps(List<Port> endPorts, Findings findings) {
        List<Port> byLid = endPorts.stream()
                .filter(AddressCheck::isUnicast)
                .sorted(Comparator.comparingInt(Port::lid))
                .toList();
        int start = 0;
        while (start < byLid.size()) {
            int end = start;
            int firstFreeLid = byLid.get(start).lid() + 1;
            for (; end < byLid.size() && byLid.get(end).lid() < firstFreeLid; end++) {
                Port port = byLid.get(end);
                firstFreeLid = Math.max(firstFreeLid, port.lid() + port.lidCount());
            }
            if (end - start > 1) {
                reportOverlap(byLid.subList(start, end), findings);
            }
            start = end;
        }
    }

    private static void reportOverlap(List<Port> ports, Findings findings) {
        List<String> claims = ports.stream()
                .map(port -> Places.port(port) + " has LID " + port.lid()
                        + (port.lmc() == 0 ? "" : " to " + (port.lid() + port.lidCount() - 1)))
                .toList();
        findings.add(
                Problem.DUPLICATE_LID,
                located(ports),
                ports,
                Places.some(claims),
                "Only one of them gets the packets. See that one subnet manager is master (sminfo), and restart it.");
    }

    private static boolean isUnicast(Port port) {
        return Lids.isValid(port.lid(), 0);
    }

    /** Names alone may not tell twins apart, so each port comes with the other end of its cable. */
    private static String located(List<Port> ports) {
        return Places.some(ports.stream()
                .map(port -> port.isLinked() ? Places.cable(port, port.peer()) : Places.port(port))
                .toList());
    }
}
