package org.ibtwin.wire.internal;

/** A block of a switch's linear forwarding table. The modifier is the block: the LID divided by 64. */
public final class UnicastTable {
    public static final int ID = 0x0019;
    public static final int ENTRIES = 64;

    public static final Field PORT = new Field(0, 8);

    private UnicastTable() {}
}
