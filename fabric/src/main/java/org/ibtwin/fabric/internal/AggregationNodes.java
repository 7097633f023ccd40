package org.ibtwin.fabric.internal;

/** How a switch's SHARP unit is told from a host's adapter. */
public final class AggregationNodes {
    public static final int DEVICE_ID = 0xCF09;

    private static final int MELLANOX = 0x2C9;

    private AggregationNodes() {}

    public static boolean isOne(String description, int vendorId, int deviceId) {
        return description.contains("Aggregation Node") || (vendorId == MELLANOX && deviceId == DEVICE_ID);
    }
}
