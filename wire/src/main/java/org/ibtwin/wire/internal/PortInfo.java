package org.ibtwin.wire.internal;

/**
 * The state and settings of a port. The modifier is the port's number. Of a switch, only port 0 holds the keys, the
 * addresses and the capabilities.
 */
public final class PortInfo {
    public static final int ID = 0x0015;
    public static final int BYTES = 64;

    /** The bit of the modifier by which a manager says that it knows the extended speeds. */
    public static final int MODIFIER_EXTENDED_SPEEDS = 0x8000_0000;

    public static final Field M_KEY = new Field(0, 64);
    public static final Field GID_PREFIX = new Field(64, 64);
    public static final Field LID = new Field(128, 16);
    public static final Field SM_LID = new Field(144, 16);
    public static final Field CAPABILITY_MASK = new Field(160, 32);
    public static final Field DIAG_CODE = new Field(192, 16);
    public static final Field M_KEY_LEASE_SECONDS = new Field(208, 16);
    public static final Field LOCAL_PORT = new Field(224, 8);
    public static final Field WIDTH_ENABLED = new Field(232, 8);
    public static final Field WIDTH_SUPPORTED = new Field(240, 8);
    public static final Field WIDTH_ACTIVE = new Field(248, 8);
    public static final Field SPEED_SUPPORTED = new Field(256, 4);

    /** A {@link PortState#code()}, or in a Set 0 for no change. */
    public static final Field STATE = new Field(260, 4);

    public static final Field PHYSICAL_STATE = new Field(264, 4);
    public static final Field LINK_DOWN_DEFAULT_STATE = new Field(268, 4);
    public static final Field M_KEY_PROTECTION = new Field(272, 2);
    public static final Field LMC = new Field(277, 3);
    public static final Field SPEED_ACTIVE = new Field(280, 4);
    public static final Field SPEED_ENABLED = new Field(284, 4);

    /** 1 to 5 for 256 to 4,096 bytes. */
    public static final Field NEIGHBOR_MTU = new Field(288, 4);

    public static final Field SM_SL = new Field(292, 4);

    /** 1 to 5 for 1, 2, 4, 8 and 15 data lanes. */
    public static final Field VL_CAP = new Field(296, 4);

    public static final Field INIT_TYPE = new Field(300, 4);
    public static final Field VL_HIGH_LIMIT = new Field(304, 8);
    public static final Field VL_ARBITRATION_HIGH_CAP = new Field(312, 8);
    public static final Field VL_ARBITRATION_LOW_CAP = new Field(320, 8);
    public static final Field INIT_TYPE_REPLY = new Field(328, 4);
    public static final Field MTU_CAP = new Field(332, 4);
    public static final Field VL_STALL_COUNT = new Field(336, 3);
    public static final Field HEAD_OF_QUEUE_LIFETIME = new Field(339, 5);
    public static final Field OPERATIONAL_VLS = new Field(344, 4);
    public static final Field PARTITION_ENFORCEMENT_INBOUND = new Field(348, 1);
    public static final Field PARTITION_ENFORCEMENT_OUTBOUND = new Field(349, 1);
    public static final Field FILTER_RAW_INBOUND = new Field(350, 1);
    public static final Field FILTER_RAW_OUTBOUND = new Field(351, 1);
    public static final Field M_KEY_VIOLATIONS = new Field(352, 16);
    public static final Field P_KEY_VIOLATIONS = new Field(368, 16);
    public static final Field Q_KEY_VIOLATIONS = new Field(384, 16);
    public static final Field GUID_CAP = new Field(400, 8);
    public static final Field CLIENT_REREGISTER = new Field(408, 1);
    public static final Field MULTICAST_P_KEY_TRAP_SUPPRESSION = new Field(409, 2);
    public static final Field SUBNET_TIMEOUT = new Field(411, 5);
    public static final Field RESPONSE_TIME = new Field(419, 5);
    public static final Field LOCAL_PHYSICAL_ERRORS = new Field(424, 4);
    public static final Field OVERRUN_ERRORS = new Field(428, 4);
    public static final Field MAX_CREDIT_HINT = new Field(432, 16);
    public static final Field SPEED_EXT2_ACTIVE = new Field(449, 2);
    public static final Field SPEED_EXT2_SUPPORTED = new Field(451, 2);
    public static final Field SPEED_EXT2_ENABLED = new Field(453, 3);
    public static final Field LINK_ROUND_TRIP_LATENCY = new Field(456, 24);
    public static final Field CAPABILITY_MASK2 = new Field(480, 16);
    public static final Field SPEED_EXT_ACTIVE = new Field(496, 4);
    public static final Field SPEED_EXT_SUPPORTED = new Field(500, 4);
    public static final Field SPEED_EXT_ENABLED = new Field(507, 5);

    public static final int PHYSICAL_SLEEP = 1;
    public static final int PHYSICAL_POLLING = 2;
    public static final int PHYSICAL_DISABLED = 3;
    public static final int PHYSICAL_LINK_UP = 5;

    public static final int CAP_IS_SM = 0x2;
    public static final int CAP_TRAP = 0x8;
    public static final int CAP_SL_MAPPING = 0x40;
    public static final int CAP_SYSTEM_IMAGE_GUID = 0x800;
    public static final int CAP_EXTENDED_SPEEDS = 0x4000;
    public static final int CAP_MASK2 = 0x8000;
    public static final int CAP_MASK_NOTICE = 0x40_0000;
    public static final int CAP_CLIENT_REREGISTER = 0x200_0000;
    public static final int CAP_MULTICAST_FDB_TOP = 0x4000_0000;

    public static final int CAP2_WIDTH_2X = 0x10;
    public static final int CAP2_HDR = 0x20;
    public static final int CAP2_NDR = 0x400;
    public static final int CAP2_EXTENDED_SPEEDS2 = 0x800;
    public static final int CAP2_XDR = 0x1000;

    private PortInfo() {}

    /** Returns how many data lanes a value of {@link #VL_CAP} or {@link #OPERATIONAL_VLS} stands for. */
    public static int lanes(int code) {
        return Math.min(1 << (Math.clamp(code, 1, 5) - 1), 15);
    }

    /** Returns the least value of {@link #OPERATIONAL_VLS} that gives this many data lanes, 1 to 15. */
    public static int lanesCode(int lanes) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(lanes - 1) + 1;
    }
}
