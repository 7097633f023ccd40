package org.ibtwin.wire.internal;

/** The statuses that all management classes share. */
public final class MadStatus {
    public static final int OK = 0;
    public static final int BUSY = 0x01;
    public static final int BAD_VERSION = 0x04;
    public static final int UNSUPPORTED_METHOD = 0x08;

    /** The attribute is unknown, or does not go with the method. */
    public static final int UNSUPPORTED_ATTRIBUTE = 0x0C;

    /** The modifier, or a field of the attribute, is invalid. */
    public static final int INVALID_VALUE = 0x1C;

    private MadStatus() {}
}
