package org.ibtwin.wire.internal;

/** A block of the GUIDs of an end port. The modifier is the block; the very first GUID is fixed. */
public final class GuidInfo {
    public static final int ID = 0x0014;
    public static final int ENTRIES = 8;

    public static final Field GUID = new Field(0, 64);

    private GuidInfo() {}
}
