package org.ibtwin.wire.internal;

/** The administrator's records that describe a subnet. Each starts with the LID of an end port. */
public final class SaRecords {
    public static final Field LID = new Field(0, 16);

    /** Where the attribute that a record wraps starts. */
    private static final int WRAPPED_OFFSET = 4;

    /** {@link NodeInfo} as an end port gives it, and the description. */
    public static final SaLayout NODE = SaLayout.of(0x0011, 16, 16, 8, 8, 8, 8, 64, 64, 64, 16, 16, 32, 8, 24, 512);

    public static final Field NODE_DESCRIPTION = NODE.component(14);

    /** A port's number and its {@link PortInfo}. */
    public static final SaLayout PORT = SaLayout.of(
            0x0012, 16, 8, 8, 64, 64, 16, 16, 32, 16, 16, 8, 8, 8, 8, 4, 4, 4, 4, 2, 3, 3, 4, 4, 4, 4, 4, 4, 8, 8, 8, 4,
            4, 3, 5, 4, 1, 1, 1, 1, 16, 16, 16, 8, 1, 2, 5, 3, 5, 4, 4, 16, 8, 24, 16, 4, 4, 3, 5);

    public static final Field PORT_NUMBER = PORT.component(1);
    public static final Field PORT_OPTIONS = PORT.component(2);
    public static final Field PORT_CAPABILITIES = PORT.component(7);
    public static final Field PORT_CAPABILITIES2 = PORT.component(53);

    /** The bit of the modifier which asks for ports with these capabilities and any others. */
    public static final int MODIFIER_AT_LEAST_CAPABILITIES = 0x8000_0000;

    /** {@link SwitchInfo}. */
    public static final SaLayout SWITCH =
            SaLayout.of(0x0014, 16, 16, 16, 16, 16, 16, 8, 8, 8, 5, 1, 2, 16, 16, 1, 1, 1, 1, 1, 11, 16);

    /** A block of a switch's {@link UnicastTable}. */
    public static final SaLayout UNICAST_TABLE = SaLayout.of(0x0015, 16, 16, 32, 512);

    public static final Field TABLE_BLOCK = UNICAST_TABLE.component(1);
    public static final Field TABLE_ENTRIES = UNICAST_TABLE.component(3);

    /** {@link SmInfo}. */
    public static final SaLayout MANAGER = SaLayout.of(0x0018, 16, 16, 64, 64, 32, 4, 4);

    /** One direction of a link. */
    public static final SaLayout LINK = SaLayout.of(0x0020, 16, 8, 8, 16);

    public static final Field LINK_FROM_PORT = LINK.component(1);
    public static final Field LINK_TO_PORT = LINK.component(2);
    public static final Field LINK_TO_LID = LINK.component(3);

    private SaRecords() {}

    /** Views the attribute within a record of a node, port, switch or manager. */
    public static Struct wrapped(Struct record) {
        return record.slice(WRAPPED_OFFSET, record.length() - WRAPPED_OFFSET);
    }
}
