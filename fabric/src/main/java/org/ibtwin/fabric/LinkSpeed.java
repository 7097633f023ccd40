package org.ibtwin.fabric;

/** The speed of one physical lane, slowest first. */
public enum LinkSpeed {
    SDR(2.5, 2),
    DDR(5, 4),
    QDR(10, 8),
    FDR10(10.3125, 10),
    FDR(14.0625, 14.0625 * 64 / 66),
    EDR(25.78125, 25),
    HDR(53.125, 50),
    NDR(106.25, 100),
    XDR(212.5, 200);

    private final double laneSignalGbps;
    private final double laneDataGbps;

    LinkSpeed(double laneSignalGbps, double laneDataGbps) {
        this.laneSignalGbps = laneSignalGbps;
        this.laneDataGbps = laneDataGbps;
    }

    public double laneSignalGbps() {
        return laneSignalGbps;
    }

    /** Returns what is left of the signalling rate after line coding and error correction. */
    public double laneDataGbps() {
        return laneDataGbps;
    }

    /** Tells whether the lane signals with four levels, and so cannot work without error correction. */
    public boolean isPam4() {
        return compareTo(HDR) >= 0;
    }
}
