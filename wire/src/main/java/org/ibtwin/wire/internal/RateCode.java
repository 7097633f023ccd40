package org.ibtwin.wire.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The width and speed of a link, as PortInfo tells them. The speeds have the names of the model's, so either is the
 * other's {@code valueOf(speed.name())}.
 */
public record RateCode(int width, Speed speed) {
    /** The widths in the order of their bits. */
    private static final List<Integer> WIDTHS = List.of(1, 4, 8, 12, 2);

    /** A speed, with its bit in each field. Faster generations fill the older fields with the best that those know. */
    public enum Speed {
        SDR(1, 0, 0, 0),
        DDR(2, 0, 0, 0),
        QDR(4, 0, 0, 0),
        FDR10(4, 1, 0, 0),
        FDR(4, 0, 1, 0),
        EDR(4, 0, 2, 0),
        HDR(4, 0, 4, 0),
        NDR(4, 0, 8, 0),
        XDR(4, 0, 8, 1);

        private final int basic;
        private final int vendor;
        private final int extended;
        private final int extended2;

        Speed(int basic, int vendor, int extended, int extended2) {
            this.basic = basic;
            this.vendor = vendor;
            this.extended = extended;
            this.extended2 = extended2;
        }

        /** Returns the value of {@link PortInfo#SPEED_ACTIVE}. */
        public int basic() {
            return basic;
        }

        /** Returns the value of {@link VendorPortInfo#SPEED_ACTIVE}. */
        public int vendor() {
            return vendor;
        }

        /** Returns the value of {@link PortInfo#SPEED_EXT_ACTIVE}. */
        public int extended() {
            return extended;
        }

        /** Returns the value of {@link PortInfo#SPEED_EXT2_ACTIVE}. */
        public int extended2() {
            return extended2;
        }
    }

    /** Returns the value of {@link PortInfo#WIDTH_ACTIVE}. */
    public int widthBit() {
        return 1 << WIDTHS.indexOf(width);
    }

    /**
     * Reads the active rate of a port, or returns null if its codes are unknown. FDR10 reads as QDR: see {@link
     * #refinedBy}.
     *
     * @param endPortInfo the PortInfo with the capabilities: that of port 0 for a switch, and else the same
     */
    public static @Nullable RateCode read(Struct portInfo, Struct endPortInfo) {
        int widthBit = portInfo.get(PortInfo.WIDTH_ACTIVE);
        int widthIndex = Integer.numberOfTrailingZeros(widthBit);
        Speed speed = readSpeed(portInfo, endPortInfo);
        if (speed == null || Integer.bitCount(widthBit) != 1 || widthIndex >= WIDTHS.size()) {
            return null;
        }
        return new RateCode(WIDTHS.get(widthIndex), speed);
    }

    /** Returns FDR10 in place of QDR if the port's {@link VendorPortInfo} says so. */
    public RateCode refinedBy(Struct vendorPortInfo) {
        boolean fdr10 = (vendorPortInfo.get(VendorPortInfo.SPEED_ACTIVE) & Speed.FDR10.vendor) != 0;
        return speed == Speed.QDR && fdr10 ? new RateCode(width, Speed.FDR10) : this;
    }

    private static @Nullable Speed readSpeed(Struct portInfo, Struct endPortInfo) {
        int capabilities = endPortInfo.get(PortInfo.CAPABILITY_MASK);
        boolean hasExtended = (capabilities & PortInfo.CAP_EXTENDED_SPEEDS) != 0;
        boolean hasExtended2 = hasExtended
                && (capabilities & PortInfo.CAP_MASK2) != 0
                && (endPortInfo.get(PortInfo.CAPABILITY_MASK2) & PortInfo.CAP2_EXTENDED_SPEEDS2) != 0;
        int extended = hasExtended ? portInfo.get(PortInfo.SPEED_EXT_ACTIVE) : 0;
        int extended2 = hasExtended2 ? portInfo.get(PortInfo.SPEED_EXT2_ACTIVE) : 0;
        int basic = portInfo.get(PortInfo.SPEED_ACTIVE);
        for (Speed speed : Speed.values()) {
            if (extended2 != 0
                    ? speed.extended2 == extended2
                    : speed.extended == extended && (extended != 0 || speed.basic == basic)) {
                return speed;
            }
        }
        return null;
    }
}
