package org.ibtwin.routing.internal.tables;

import org.ibtwin.fabric.ForwardingTables;

/**
 * Reads tables across: one LID's entry in every switch. It turns a cache line's worth of LIDs at a time, so ask for
 * them in order.
 */
public final class Columns {
    private static final int BLOCK_LIDS = 64;

    private final ForwardingTables tables;
    private final byte[][] block;
    private int firstLid = -1;

    public Columns(ForwardingTables tables) {
        this.tables = tables;
        block = new byte[BLOCK_LIDS][tables.fabric().switches().size()];
    }

    /** Returns the output ports by switch index, as unsigned bytes. The next call may overwrite them. */
    public byte[] of(int lid) {
        int offset = lid % BLOCK_LIDS;
        if (lid - offset != firstLid) {
            firstLid = lid - offset;
            for (int s = 0; s < block[0].length; s++) {
                readSwitch(s);
            }
        }
        return block[offset];
    }

    private void readSwitch(int s) {
        for (int i = 0; i < BLOCK_LIDS; i++) {
            block[i][s] = (byte) tables.port(s, firstLid + i);
        }
    }
}
