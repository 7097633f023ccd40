package org.ibtwin.wire.internal;

/** The management classes. */
public final class MadClass {
    public static final int LID_ROUTED = 0x01;
    public static final int ADMINISTRATION = 0x03;
    public static final int PERFORMANCE = 0x04;
    public static final int DIRECTED = 0x81;

    private MadClass() {}

    /** Returns the version of a class that we speak. */
    public static int version(int managementClass) {
        return managementClass == ADMINISTRATION ? 2 : 1;
    }
}
