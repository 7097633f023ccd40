package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.formats.DumpedTables.Destination;
import org.ibtwin.formats.internal.Notices;
import org.jspecify.annotations.Nullable;

/**
 * Tells which LID of some dumped tables stands for each LID of a fabric. As in OpenSM, an entry follows the port that
 * it names, and keeps its LID if it names none that is known.
 */
final class LidMapping {
    private final @Nullable Destination[] destinations;
    private final String source;
    private final Notices notices;
    private final LidOwners owners;
    private final Map<Long, Port> portsByGuid = new HashMap<>();

    /** By the fabric's LID, with {@link Lids#NONE} where the tables have nothing for it. */
    private final int[] dumpedLids = new int[Lids.MAX_UNICAST + 1];

    /** The dumped LIDs that name a port of the fabric. */
    private final BitSet matched = new BitSet();

    private boolean namesPorts;
    private boolean namesStrangers;

    LidMapping(DumpedTables tables, Fabric fabric, String source, Notices notices) {
        this.destinations = tables.destinations;
        this.source = source;
        this.notices = notices;
        this.owners = new LidOwners(fabric);
        indexPorts(fabric);
        followNamedPorts();
        for (int lid = 1; lid <= Lids.MAX_UNICAST; lid++) {
            if (dumpedLids[lid] == Lids.NONE && !matched.get(lid)) {
                dumpedLids[lid] = lid;
            }
        }
    }

    int dumpedLid(int fabricLid) {
        return dumpedLids[fabricLid];
    }

    boolean namesPorts() {
        return namesPorts;
    }

    /** Tells whether some entry names a port that the fabric lacks. */
    boolean namesStrangers() {
        return namesStrangers;
    }

    private void indexPorts(Fabric fabric) {
        Map<String, List<Port>> byName = new HashMap<>();
        for (Port port : fabric.endPorts()) {
            portsByGuid.putIfAbsent(port.guid(), port);
            if (port.node().guidOrigin() == GuidOrigin.NAME) {
                byName.computeIfAbsent(port.node().description(), _ -> new ArrayList<>())
                        .add(port);
            }
        }
        portsByGuid.remove(0L);
        if (!byName.isEmpty()) {
            indexByName(byName);
        }
    }

    /** Where the fabric has no real GUIDs, the ports of one node take those that the tables give it, in order. */
    private void indexByName(Map<String, List<Port>> portsByName) {
        Map<String, TreeSet<Long>> guidsByName = new HashMap<>();
        for (Destination destination : destinations) {
            if (destination != null) {
                guidsByName
                        .computeIfAbsent(destination.description(), _ -> new TreeSet<>())
                        .add(destination.portGuid());
            }
        }
        guidsByName.forEach((name, guids) -> {
            List<Port> ports = portsByName.getOrDefault(name, List.of());
            if (ports.size() == guids.size()
                    && ports.getFirst().node().equals(ports.getLast().node())) {
                ports.forEach(port -> portsByGuid.putIfAbsent(guids.removeFirst(), port));
            }
        });
    }

    private void followNamedPorts() {
        Map<Long, Integer> baseLids = new HashMap<>();
        for (int lid = 1; lid <= Lids.MAX_UNICAST; lid++) {
            Destination destination = destinations[lid];
            if (destination != null) {
                namesPorts = true;
                baseLids.putIfAbsent(destination.portGuid(), lid);
                follow(lid, lid - baseLids.getOrDefault(destination.portGuid(), lid), destination);
            }
        }
    }

    /** @param path which of its port's 2^LMC LIDs the dumped one is */
    private void follow(int lid, int path, Destination destination) {
        Port owner = owners.of(lid);
        if (owner != null && owner.guid() == destination.portGuid()) {
            matched.set(lid);
            dumpedLids[lid] = lid;
            return;
        }
        Port port = portsByGuid.get(destination.portGuid());
        if (port == null) {
            namesStrangers = true;
            String stranger = Guids.format(destination.portGuid()) + " '"
                    + Descriptions.printable(destination.description()) + "'";
            notices.add("unknown-port", source, "the tables route to ports that the fabric lacks", stranger);
            return;
        }
        matched.set(lid);
        if (path >= port.lidCount()) {
            String problem = "skipped the further LIDs of ports that have fewer in the fabric, whose LMC is lower";
            notices.add("extra-lids", source, problem, "LID " + lid + " of " + port);
            return;
        }
        dumpedLids[port.lid() + path] = lid;
        if (port.lid() + path != lid) {
            String move = port + " from LID " + lid + " to " + (port.lid() + path);
            notices.add("lids-remapped", source, "the fabric has other LIDs, so entries were matched by port", move);
        }
    }
}
