package org.ibtwin.fabric;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.ibtwin.fabric.internal.RateCodes;

/**
 * A multicast group that exists before any port joins it. A port can join only if it can carry the group's MTU and
 * rate. Both are codes of the InfiniBand specification, kept as given even where they mean nothing.
 *
 * @param mgid as eight groups of hex digits, with the scope and, for IP, the P_Key filled in
 * @param ipoibBroadcast whether this is the group that IP over InfiniBand needs in its partition
 * @param line where it is defined
 */
public record PartitionMulticast(
        String mgid,
        boolean ipoibBroadcast,
        int mtuCode,
        int rateCode,
        int serviceLevel,
        long qkey,
        int trafficClass,
        int flowLabel,
        int line) {
    private static final int LAST_MTU_CODE = 5;

    /** Decodes the MTU: 1 is 256 bytes, and 5 is 4,096. */
    public OptionalInt mtuBytes() {
        return mtuCode >= 1 && mtuCode <= LAST_MTU_CODE ? OptionalInt.of(128 << mtuCode) : OptionalInt.empty();
    }

    /** Decodes the rate into the nominal one of a link: 3 is 10 Gb/s, as 4xSDR, and 16 is 100 Gb/s, as 4xEDR. */
    public OptionalDouble rateGbps() {
        return RateCodes.gbps(rateCode);
    }
}
