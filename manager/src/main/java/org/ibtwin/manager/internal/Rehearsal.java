package org.ibtwin.manager.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.wire.internal.Struct;

/** The Sets that a dry run leaves out. The blocks of one table make one change. */
final class Rehearsal {
    private final Map<Table, Integer> blocks = new LinkedHashMap<>();
    private final List<ManagerEvent.WouldChange.Change> settings = new ArrayList<>();

    private record Table(DevicePort endPort, String name) {}

    void addBlock(DevicePort endPort, Block block) {
        blocks.merge(new Table(endPort, block.attributeName()), 1, Integer::sum);
    }

    void addPortInfo(DevicePort port, Struct wanted) {
        add(
                port,
                Stream.concat(
                        Fields.END_PORT.differences(port.info(), wanted),
                        Fields.LINK.differences(port.info(), wanted)));
    }

    void addSwitchInfo(Device device, Struct wanted) {
        add(device.port(0), Fields.SWITCH.differences(device.switchInfo(), wanted));
    }

    /** Returns the tables, and then the settings. */
    List<ManagerEvent.WouldChange.Change> changes() {
        List<ManagerEvent.WouldChange.Change> changes = new ArrayList<>();
        blocks.forEach((table, count) -> changes.add(new ManagerEvent.WouldChange.Change(
                table.endPort().toString(), Listing.count(count, "block") + " of the " + table.name())));
        changes.addAll(settings);
        return List.copyOf(changes);
    }

    private void add(DevicePort port, Stream<String> differences) {
        settings.add(
                new ManagerEvent.WouldChange.Change(port.toString(), differences.collect(Collectors.joining(", "))));
    }
}
