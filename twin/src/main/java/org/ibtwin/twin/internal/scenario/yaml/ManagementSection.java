package org.ibtwin.twin.internal.scenario.yaml;

import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.PartitionsFile;
import org.ibtwin.formats.PartitionsReader;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.twin.internal.emulation.PartitionEdits;
import org.ibtwin.twin.internal.scenario.Management;
import org.ibtwin.twin.internal.scenario.Value;

/** The keys {@code managers:} and {@code partitions:}. */
record ManagementSection(Fabric fabric, Consumer<Notice> notices) {
    private static final long PS_PER_NS = 1000;

    Management read(Yaml scenario) {
        Management management = scenario.find("managers").map(this::managers).orElse(Management.defaults());
        return scenario.find("partitions")
                .map(section -> management.withOptions(management.options().withPartitions(partitions(section))))
                .orElse(management);
    }

    private Management managers(Yaml section) {
        if (!section.isMapping()) {
            return section.read(list -> placed(Management.defaults(), list));
        }
        ManagerOptions options = ManagerOptions.defaults();
        options = section.change(options, "sweep-interval", (old, text) -> old.withSweepInterval(duration(text)));
        options = section.change(options, "poll-interval", (old, text) -> old.withPollInterval(duration(text)));
        options = section.change(options, "missed-polls", (old, text) -> old.withPollRetries(count(text)));
        options = section.change(options, "mad-timeout", (old, text) -> old.withTimeout(duration(text)));
        options = section.change(options, "mad-retries", (old, text) -> old.withRetries(count(text)));
        Management management = section.change(Management.defaults().withOptions(options), "at", this::placed);
        return section.change(
                management, "routing-time", (old, text) -> old.withRoutingTimePs(Quantities.parsePicoseconds(text)));
    }

    private Management placed(Management management, String list) {
        Management placed = management.withPlaces(list);
        placed.placesBySubnet(fabric);
        return placed;
    }

    private List<Partition> partitions(Yaml section) {
        if (section.isText()) {
            PartitionsFile file = section.blame(() -> PartitionsReader.read(section.path()));
            file.notices().forEach(notices);
            return file.partitions();
        }
        PartitionEdits edits = new PartitionEdits(ManagerOptions.defaults().partitions());
        for (Yaml item : section.items()) {
            edits = withMembers(created(edits, item), item);
        }
        return edits.partitions();
    }

    private PartitionEdits created(PartitionEdits edits, Yaml item) {
        if (item.get("name").text().equalsIgnoreCase("default")) {
            item.refuse(List.of("pkey"), "the default partition always has 0x7fff");
            return item.find("full").isPresent() ? withAllHostsLimited(edits) : edits;
        }
        OptionalInt pkey = item.read("pkey", ManagementSection::pkey).orElse(OptionalInt.empty());
        return item.get("name").read(name -> edits.create(name, pkey));
    }

    /** As in a {@code partitions.conf}, no port can leave the default partition. */
    private PartitionEdits withAllHostsLimited(PartitionEdits edits) {
        return edits.withMembers("default", guids(fabric.hostPorts()), Membership.LIMITED);
    }

    /** A host in both lists is a full member. */
    private PartitionEdits withMembers(PartitionEdits edits, Yaml item) {
        String name = item.get("name").text();
        PartitionEdits limited =
                item.change(edits, "limited", (old, list) -> old.withMembers(name, guids(list), Membership.LIMITED));
        return item.change(limited, "full", (old, list) -> old.withMembers(name, guids(list), Membership.FULL));
    }

    private List<Long> guids(String hostList) {
        return guids(NodeLookup.of(fabric).hostPorts(hostList));
    }

    /** A subnet makes up the GUIDs that a file does not give. */
    private List<Long> guids(List<Port> ports) {
        return ports.stream().map(Subnet.withoutLids(fabric)::guid).toList();
    }

    private static OptionalInt pkey(String text) {
        OptionalInt pkey = PartitionEdits.parsePkey(text);
        if (pkey.isEmpty()) {
            throw new InputException("'" + text + "' is no P_Key; write one such as 0x0010");
        }
        return pkey;
    }

    private static int count(String text) {
        return Value.count(text, 0, Integer.MAX_VALUE);
    }

    private static Duration duration(String text) {
        return Duration.ofNanos(Quantities.parsePicoseconds(text) / PS_PER_NS);
    }
}
