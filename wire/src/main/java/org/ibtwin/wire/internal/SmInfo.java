package org.ibtwin.wire.internal;

/** What a subnet manager tells of itself. The manager answers, and not its port's agent. */
public final class SmInfo {
    public static final int ID = 0x0020;
    public static final int BYTES = 21;

    public static final Field GUID = new Field(0, 64);
    public static final Field SM_KEY = new Field(64, 64);
    public static final Field ACTIVITY_COUNT = new Field(128, 32);
    public static final Field PRIORITY = new Field(160, 4);
    public static final Field STATE = new Field(164, 4);

    public static final int STATE_NOT_ACTIVE = 0;
    public static final int STATE_DISCOVERING = 1;
    public static final int STATE_STANDBY = 2;
    public static final int STATE_MASTER = 3;

    // The modifiers of a Set.
    public static final int HANDOVER = 1;
    public static final int ACKNOWLEDGE = 2;
    public static final int DISABLE = 3;
    public static final int STANDBY = 4;
    public static final int DISCOVER = 5;

    private SmInfo() {}
}
