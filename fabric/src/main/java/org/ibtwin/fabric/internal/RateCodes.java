package org.ibtwin.fabric.internal;

import java.util.List;
import java.util.OptionalDouble;
import org.ibtwin.fabric.LinkRate;

/** The codes by which paths and multicast groups name the nominal rate of a link. They are in no order. */
public final class RateCodes {
    private static final int FIRST_CODE = 2;
    private static final List<Double> GBPS = List.of(
            2.5, 10.0, 30.0, 5.0, 20.0, 40.0, 60.0, 80.0, 120.0, 14.0, 56.0, 112.0, 168.0, 25.0, 100.0, 200.0, 300.0,
            28.0, 50.0, 400.0, 600.0, 800.0, 1200.0);

    private RateCodes() {}

    public static OptionalDouble gbps(int code) {
        int at = code - FIRST_CODE;
        return at >= 0 && at < GBPS.size() ? OptionalDouble.of(GBPS.get(at)) : OptionalDouble.empty();
    }

    /** Returns the code of a link's rate, or of the next slower one that has a code. */
    public static int of(LinkRate rate) {
        double laneGbps = switch (rate.speed()) {
            case SDR, DDR, QDR -> rate.speed().laneSignalGbps();
            case FDR -> 14;
            default -> rate.speed().laneDataGbps();
        };
        double nominalGbps = rate.width() * laneGbps;
        return FIRST_CODE
                + GBPS.indexOf(GBPS.stream()
                        .filter(gbps -> gbps <= nominalGbps)
                        .max(Double::compare)
                        .orElseThrow());
    }
}
