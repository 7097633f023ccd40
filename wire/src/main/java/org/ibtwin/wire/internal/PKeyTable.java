package org.ibtwin.wire.internal;

/** A block of a port's partition keys. */
public final class PKeyTable {
    public static final int ID = 0x0016;
    public static final int ENTRIES = 32;

    public static final Field P_KEY = new Field(0, 16);

    /** The default partition, with full membership. */
    public static final int DEFAULT_KEY = 0xFFFF;

    private PKeyTable() {}

    /** Only a switch heeds the port; other nodes answer for the port that the SMP came in by. */
    public static int modifier(int port, int block) {
        return port << 16 | block;
    }

    public static int port(int modifier) {
        return modifier >>> 16;
    }

    public static int block(int modifier) {
        return modifier & 0xFFFF;
    }
}
