package org.ibtwin.fabric;

import java.util.Arrays;
import org.ibtwin.fabric.internal.Heap;

/** The unicast forwarding table of each switch of one fabric: for each LID, the port to send it out of. Immutable. */
public final class ForwardingTables {
    public static final int NO_ROUTE = 0xFF;

    private final Fabric fabric;
    private final int topLid;
    private final byte[][] tables;

    private ForwardingTables(Fabric fabric, int topLid, byte[][] tables) {
        this.fabric = fabric;
        this.topLid = topLid;
        this.tables = tables;
    }

    /** Starts empty tables with room for each valid LID of the fabric. */
    public static Builder builder(Fabric fabric) {
        return new Builder(fabric);
    }

    public Fabric fabric() {
        return fabric;
    }

    /** Returns the highest LID that the tables have room for. */
    public int topLid() {
        return topLid;
    }

    /** Returns the output port, 0 for the switch itself, or {@link #NO_ROUTE}. Read tables may name any port. */
    public int port(int switchIndex, int lid) {
        return lid <= topLid ? tables[switchIndex][lid] & 0xFF : NO_ROUTE;
    }

    /** Returns a copy of one switch's table, indexed by LID, with ports as unsigned bytes. */
    public byte[] table(int switchIndex) {
        return tables[switchIndex].clone();
    }

    /** Returns the same entries for a fabric with the same switches, whose cables may differ. */
    public ForwardingTables on(Fabric other) {
        if (other.switches().size() != fabric().switches().size()) {
            throw new IllegalArgumentException(
                    "the tables are for " + fabric().switches().size() + " switches, not "
                            + other.switches().size());
        }
        Builder same = builder(other);
        for (int s = 0; s < other.switches().size(); s++) {
            same.setTable(s, table(s));
        }
        return same.build();
    }

    /** Fills tables once. Threads may set different entries at the same time. */
    public static final class Builder {
        private final Fabric fabric;
        private final int topLid;
        private byte[][] tables;

        private Builder(Fabric fabric) {
            this.fabric = fabric;
            int top = Lids.NONE;
            for (Port port : fabric.endPorts()) {
                if (port.lid() > Lids.NONE && port.lid() <= Lids.MAX_UNICAST) {
                    top = Math.max(top, port.lid() + port.lidCount() - 1);
                }
            }
            topLid = Math.min(top, Lids.MAX_UNICAST);
            Heap.require(fabric.switches().size() * (topLid + 1L), "a set of forwarding tables for this fabric", "");
            tables = new byte[fabric.switches().size()][topLid + 1];
            for (byte[] table : tables) {
                Arrays.fill(table, (byte) NO_ROUTE);
            }
        }

        public int topLid() {
            return topLid;
        }

        public int port(int switchIndex, int lid) {
            return tables[switchIndex][lid] & 0xFF;
        }

        public Builder set(int switchIndex, int lid, int port) {
            tables[switchIndex][lid] = (byte) port;
            return this;
        }

        /** Copies in one switch's table, indexed by LID. Entries above {@link #topLid()} are dropped. */
        public Builder setTable(int switchIndex, byte[] table) {
            System.arraycopy(table, 0, tables[switchIndex], 0, Math.min(table.length, topLid + 1));
            return this;
        }

        /** Hands the tables over without a copy, since they can take hundreds of megabytes. The builder is spent. */
        public ForwardingTables build() {
            ForwardingTables built = new ForwardingTables(fabric, topLid, tables);
            tables = new byte[0][];
            return built;
        }
    }
}
