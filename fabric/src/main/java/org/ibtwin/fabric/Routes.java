package org.ibtwin.fabric;

/**
 * All that decides a packet's way: the forwarding tables, and the service level of each path. Service level n
 * travels on virtual lane n.
 *
 * @param virtualLanes how many data lanes the paths use, 1 to 15
 */
public record Routes(ForwardingTables tables, int virtualLanes, ServiceLevels serviceLevels) {
    public static final int MAX_VIRTUAL_LANES = 15;

    /** What a subnet administrator would answer in a path record. */
    @FunctionalInterface
    public interface ServiceLevels {
        /** Returns the service level, below {@code virtualLanes}, from an end port to a LID. Any thread may ask. */
        int of(Port source, int destinationLid);
    }

    public Routes {
        if (virtualLanes < 1 || virtualLanes > MAX_VIRTUAL_LANES) {
            throw new InputException("a link has 1 to " + MAX_VIRTUAL_LANES + " data lanes, not " + virtualLanes);
        }
    }

    /** Puts every path on lane 0, which is all that a table file can say. */
    public static Routes onOneLane(ForwardingTables tables) {
        return new Routes(tables, 1, (_, _) -> 0);
    }

    public Fabric fabric() {
        return tables.fabric();
    }
}
