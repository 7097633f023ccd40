package org.ibtwin.wire.internal;

/** A multicast group, and how one port belongs to it. */
public final class MemberRecord {
    public static final SaLayout LAYOUT =
            SaLayout.of(0x0038, 128, 128, 32, 16, 2, 6, 8, 16, 2, 6, 2, 6, 4, 20, 8, 4, 4, 1);

    public static final Field GROUP_GID = LAYOUT.component(0);
    public static final Field PORT_GID = LAYOUT.component(1);
    public static final Field Q_KEY = LAYOUT.component(2);
    public static final Field GROUP_LID = LAYOUT.component(3);
    public static final Field MTU_SELECTOR = LAYOUT.component(4);
    public static final Field MTU = LAYOUT.component(5);
    public static final Field TRAFFIC_CLASS = LAYOUT.component(6);
    public static final Field P_KEY = LAYOUT.component(7);
    public static final Field RATE_SELECTOR = LAYOUT.component(8);
    public static final Field RATE = LAYOUT.component(9);
    public static final Field LIFETIME_SELECTOR = LAYOUT.component(10);
    public static final Field LIFETIME = LAYOUT.component(11);
    public static final Field SERVICE_LEVEL = LAYOUT.component(12);
    public static final Field FLOW_LABEL = LAYOUT.component(13);
    public static final Field HOP_LIMIT = LAYOUT.component(14);
    public static final Field SCOPE = LAYOUT.component(15);
    public static final Field JOIN_STATE = LAYOUT.component(16);
    public static final Field PROXY_JOIN = LAYOUT.component(17);

    // Bits of the join state. The other two are for ports that receive or send without keeping the group alive.
    public static final int FULL_MEMBER = 0x1;
    public static final int SEND_ONLY_FULL_MEMBER = 0x8;

    private MemberRecord() {}
}
