package org.ibtwin.wire.internal;

/** The capacities and settings of a switch. */
public final class SwitchInfo {
    public static final int ID = 0x0012;
    public static final int BYTES = 20;

    public static final Field LINEAR_FDB_CAP = new Field(0, 16);
    public static final Field RANDOM_FDB_CAP = new Field(16, 16);
    public static final Field MULTICAST_FDB_CAP = new Field(32, 16);
    public static final Field LINEAR_FDB_TOP = new Field(48, 16);
    public static final Field DEFAULT_PORT = new Field(64, 8);
    public static final Field DEFAULT_MULTICAST_PRIMARY_PORT = new Field(72, 8);
    public static final Field DEFAULT_MULTICAST_NOT_PRIMARY_PORT = new Field(80, 8);
    public static final Field LIFETIME = new Field(88, 5);

    /** Set when a port goes down or comes up. Writing 1 clears it. */
    public static final Field PORT_STATE_CHANGE = new Field(93, 1);

    public static final Field OPTIMIZED_SL_TO_VL = new Field(94, 2);
    public static final Field LIDS_PER_PORT = new Field(96, 16);
    public static final Field PARTITION_ENFORCEMENT_CAP = new Field(112, 16);
    public static final Field INBOUND_ENFORCEMENT_CAP = new Field(128, 1);
    public static final Field OUTBOUND_ENFORCEMENT_CAP = new Field(129, 1);
    public static final Field ENHANCED_PORT_0 = new Field(132, 1);
    public static final Field MULTICAST_FDB_TOP = new Field(144, 16);

    private SwitchInfo() {}
}
