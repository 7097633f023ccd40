package org.ibtwin.wire.internal;

/** Mellanox's ExtendedPortInfo, which alone tells FDR10 from QDR. The modifier is the port's number. */
public final class VendorPortInfo {
    public static final int ID = 0xFF90;

    public static final Field STATE_CHANGE_ENABLE = new Field(24, 8);
    public static final Field SPEED_SUPPORTED = new Field(56, 8);
    public static final Field SPEED_ENABLED = new Field(88, 8);
    public static final Field SPEED_ACTIVE = new Field(120, 8);

    private VendorPortInfo() {}
}
