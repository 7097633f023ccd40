package org.ibtwin.wire.internal;

/** What an agent or administrator of one class can do. */
public final class ClassPortInfo {
    public static final int ID = 0x0001;
    public static final int BYTES = 72;

    public static final Field BASE_VERSION = new Field(0, 8);
    public static final Field CLASS_VERSION = new Field(8, 8);
    public static final Field CAPABILITY_MASK = new Field(16, 16);
    public static final Field CAPABILITY_MASK2 = new Field(32, 27);
    public static final Field RESPONSE_TIME = new Field(59, 5);

    // The capabilities of a performance agent.
    public static final int CAP_ALL_PORT_SELECT = 0x100;
    public static final int CAP_EXTENDED_COUNTERS = 0x200;

    /** Extended counters, but not those of unicast and multicast packets. */
    public static final int CAP_EXTENDED_TRAFFIC_ONLY = 0x400;

    public static final int CAP_XMIT_WAIT = 0x1000;
    public static final int CAP2_EXTENDED_ERROR_COUNTERS = 0x2;

    private ClassPortInfo() {}
}
