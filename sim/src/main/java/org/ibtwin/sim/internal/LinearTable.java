package org.ibtwin.sim.internal;

import java.util.Arrays;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Lids;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.UnicastTable;
import org.jspecify.annotations.Nullable;

/** The unicast table of one switch. Entries above its top are kept, but route nothing. */
final class LinearTable {
    static final int CAPACITY = Lids.MAX_UNICAST + 1;

    private static final byte[] EMPTY = {};

    private byte[] entries = EMPTY;
    private int top;

    /** The tables that this one starts as, until it needs its own copy. */
    private @Nullable ForwardingTables shared;

    private int switchIndex;

    LinearTable() {}

    LinearTable(ForwardingTables tables, int switchIndex) {
        this.shared = tables;
        this.switchIndex = switchIndex;
        this.top = tables.topLid();
    }

    int top() {
        return top;
    }

    void setTop(int top) {
        this.top = top;
    }

    int route(int lid) {
        return lid == Lids.NONE || lid > top ? ForwardingTables.NO_ROUTE : entry(lid);
    }

    void readBlock(int block, Struct data) {
        for (int i = 0; i < UnicastTable.ENTRIES; i++) {
            data.set(UnicastTable.PORT.at(i), entry(block * UnicastTable.ENTRIES + i));
        }
    }

    void writeBlock(int block, Struct data) {
        int firstLid = block * UnicastTable.ENTRIES;
        makeRoom(firstLid + UnicastTable.ENTRIES);
        Struct.over(entries).slice(firstLid, UnicastTable.ENTRIES).put(data);
    }

    byte[] upToTop() {
        makeRoom(top + 1);
        return entries.length == top + 1 ? entries : Arrays.copyOf(entries, top + 1);
    }

    private int entry(int lid) {
        if (shared != null) {
            return shared.port(switchIndex, lid);
        }
        return lid < entries.length ? entries[lid] & 0xFF : ForwardingTables.NO_ROUTE;
    }

    private void makeRoom(int length) {
        if (shared != null) {
            entries = shared.table(switchIndex);
            shared = null;
        }
        int old = entries.length;
        if (old < length) {
            // A manager writes block after block, up to the top that it sets first or last.
            int roomy = length <= top + 1 ? top + 1 : Math.clamp(2L * old, length, CAPACITY);
            entries = Arrays.copyOf(entries, roomy);
            Arrays.fill(entries, old, roomy, (byte) ForwardingTables.NO_ROUTE);
        }
    }
}
