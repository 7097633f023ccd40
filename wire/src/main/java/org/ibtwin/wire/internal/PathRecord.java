package org.ibtwin.wire.internal;

/** How to address packets from one port to another. */
public final class PathRecord {
    public static final SaLayout LAYOUT =
            SaLayout.of(0x0035, 32, 32, 128, 128, 16, 16, 1, 3, 20, 8, 8, 1, 7, 16, 12, 4, 2, 6, 2, 6, 2, 6, 8);

    public static final Field SERVICE_ID_HIGH = LAYOUT.component(0);
    public static final Field SERVICE_ID_LOW = LAYOUT.component(1);
    public static final Field DESTINATION_GID = LAYOUT.component(2);
    public static final Field SOURCE_GID = LAYOUT.component(3);
    public static final Field DESTINATION_LID = LAYOUT.component(4);
    public static final Field SOURCE_LID = LAYOUT.component(5);
    public static final Field FLOW_LABEL = LAYOUT.component(8);
    public static final Field HOP_LIMIT = LAYOUT.component(9);
    public static final Field TRAFFIC_CLASS = LAYOUT.component(10);
    public static final Field REVERSIBLE = LAYOUT.component(11);
    public static final Field PATH_COUNT = LAYOUT.component(12);
    public static final Field P_KEY = LAYOUT.component(13);
    public static final Field SERVICE_LEVEL = LAYOUT.component(15);
    public static final Field MTU_SELECTOR = LAYOUT.component(16);
    public static final Field MTU = LAYOUT.component(17);
    public static final Field RATE_SELECTOR = LAYOUT.component(18);
    public static final Field RATE = LAYOUT.component(19);
    public static final Field LIFETIME_SELECTOR = LAYOUT.component(20);
    public static final Field LIFETIME = LAYOUT.component(21);

    private PathRecord() {}
}
