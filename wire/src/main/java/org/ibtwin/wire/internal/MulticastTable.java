package org.ibtwin.wire.internal;

/** A block of a switch's multicast table: for 32 LIDs, a mask of the 16 ports at one position. */
public final class MulticastTable {
    public static final int ID = 0x001B;
    public static final int ENTRIES = 32;
    public static final int PORTS_PER_POSITION = 16;
    public static final int FIRST_LID = 0xC000;

    /** Bit n is port 16 times the position plus n. */
    public static final Field PORT_MASK = new Field(0, 16);

    private MulticastTable() {}

    public static int modifier(int position, int block) {
        return position << 28 | block;
    }

    public static int position(int modifier) {
        return modifier >>> 28;
    }

    public static int block(int modifier) {
        return modifier & 0x1FF;
    }
}
