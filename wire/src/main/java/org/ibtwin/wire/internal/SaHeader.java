package org.ibtwin.wire.internal;

/** The header of a subnet administrator's MAD, as fields of {@link Mad#whole()}. The records follow it. */
public final class SaHeader {
    public static final int BYTES = 56;

    public static final Field RMPP_VERSION = new Field(192, 8);
    public static final Field RMPP_TYPE = new Field(200, 8);
    public static final Field RMPP_RESPONSE_TIME = new Field(208, 5);
    public static final Field RMPP_LAST = new Field(213, 1);
    public static final Field RMPP_FIRST = new Field(214, 1);
    public static final Field RMPP_ACTIVE = new Field(215, 1);
    public static final Field RMPP_STATUS = new Field(216, 8);
    public static final Field RMPP_SEGMENT = new Field(224, 32);
    public static final Field RMPP_PAYLOAD_LENGTH = new Field(256, 32);
    public static final Field SM_KEY = new Field(288, 64);

    /** The distance from one record to the next, in words of 8 bytes. */
    public static final Field RECORD_WORDS = new Field(352, 16);

    public static final Field COMPONENT_MASK = new Field(384, 64);

    public static final int RMPP_TYPE_DATA = 1;

    public static final int STATUS_NO_RESOURCES = 0x100;
    public static final int STATUS_INVALID_REQUEST = 0x200;
    public static final int STATUS_NO_RECORDS = 0x300;
    public static final int STATUS_TOO_MANY_RECORDS = 0x400;
    public static final int STATUS_INVALID_GID = 0x500;
    public static final int STATUS_INSUFFICIENT_COMPONENTS = 0x600;
    public static final int STATUS_DENIED = 0x700;

    private SaHeader() {}
}
