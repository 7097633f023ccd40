package org.ibtwin.fabric;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The multicast forwarding table of each switch of one fabric: for each multicast LID, a mask of ports. A switch
 * copies a packet to each port of the mask but the one that it came in by. Immutable.
 */
public final class MulticastTables {
    public static final int FIRST_LID = Lids.MAX_UNICAST + 1;

    /** The one LID above this is the permissive LID. */
    public static final int LAST_LID = 0xFFFE;

    private final Fabric fabric;
    private final SortedMap<Integer, BitSet> portIndexesByLid = new TreeMap<>();

    private MulticastTables(Fabric fabric) {
        this.fabric = fabric;
    }

    /**
     * Makes tables from the switch ports that forward each LID.
     *
     * @throws InputException if a LID is no multicast LID, or a port is no switch's
     */
    public static MulticastTables of(Fabric fabric, Map<Integer, ? extends Collection<Port>> portsByLid) {
        MulticastTables tables = new MulticastTables(fabric);
        portsByLid.forEach(tables::add);
        return tables;
    }

    public Fabric fabric() {
        return fabric;
    }

    /** Returns the LIDs of the groups, in rising order. */
    public List<Integer> lids() {
        return List.copyOf(portIndexesByLid.keySet());
    }

    /** Returns a copy of one entry, in which bit n stands for port n. It is empty for an unknown LID. */
    public BitSet portMask(int switchIndex, int lid) {
        Node node = fabric.switches().get(switchIndex);
        int first = node.port(0).index();
        BitSet ports = portIndexesByLid.get(lid);
        return ports == null ? new BitSet() : ports.get(first, first + node.portCount() + 1);
    }

    private void add(int lid, Collection<Port> ports) {
        if (lid < FIRST_LID || lid > LAST_LID) {
            throw new InputException("multicast LIDs are 0x%X to 0x%X, not 0x%X".formatted(FIRST_LID, LAST_LID, lid));
        }
        BitSet indexes = new BitSet();
        for (Port port : ports) {
            if (!port.node().isSwitch()) {
                throw new InputException(port + " is no port of a switch, so no multicast table has it");
            }
            indexes.set(port.index());
        }
        portIndexesByLid.put(lid, indexes);
    }
}
