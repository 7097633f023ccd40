package org.ibtwin.wire.internal;

/** What a node is. */
public final class NodeInfo {
    public static final int ID = 0x0011;
    public static final int BYTES = 40;

    public static final Field BASE_VERSION = new Field(0, 8);
    public static final Field CLASS_VERSION = new Field(8, 8);
    public static final Field NODE_TYPE = new Field(16, 8);
    public static final Field PORT_COUNT = new Field(24, 8);
    public static final Field SYSTEM_IMAGE_GUID = new Field(32, 64);
    public static final Field NODE_GUID = new Field(96, 64);
    public static final Field PORT_GUID = new Field(160, 64);
    public static final Field PARTITION_CAP = new Field(224, 16);
    public static final Field DEVICE_ID = new Field(240, 16);
    public static final Field REVISION = new Field(256, 32);
    public static final Field LOCAL_PORT = new Field(288, 8);
    public static final Field VENDOR_ID = new Field(296, 24);

    public static final int TYPE_ADAPTER = 1;
    public static final int TYPE_SWITCH = 2;
    public static final int TYPE_ROUTER = 3;

    private NodeInfo() {}
}
