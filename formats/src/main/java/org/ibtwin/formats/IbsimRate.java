package org.ibtwin.formats;

import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.Rates;
import org.jspecify.annotations.Nullable;

/** The widths and speeds that an ibsim port enables, as the bit masks of PortInfo. Zero stands for not given. */
record IbsimRate(int widths, int speeds, int extendedSpeeds) {
    static final IbsimRate NOT_GIVEN = new IbsimRate(0, 0, 0);

    /** Pairs of a mask bit and its lanes, widest first. */
    private static final int[][] WIDTH_BITS = {{8, 12}, {4, 8}, {2, 4}, {16, 2}, {1, 1}};

    private static final LinkSpeed[] SPEED_BITS = {LinkSpeed.SDR, LinkSpeed.DDR, LinkSpeed.QDR};
    private static final LinkSpeed[] EXTENDED_BITS = {LinkSpeed.FDR, LinkSpeed.EDR, LinkSpeed.HDR, LinkSpeed.NDR};
    private static final int QDR_BIT = 4;

    /** Reads the value of the option {@code w}, {@code s} or {@code e}. */
    IbsimRate with(int option, LineCursor line) {
        return switch (option) {
            case 'w' -> new IbsimRate(mask(line, WIDTH_BITS.length), speeds, extendedSpeeds);
            case 's' -> {
                int mask = mask(line, SPEED_BITS.length);
                yield new IbsimRate(widths, mask == 0 ? QDR_BIT : mask, extendedSpeeds);
            }
            default -> new IbsimRate(widths, speeds, mask(line, EXTENDED_BITS.length));
        };
    }

    /** Returns the best that is enabled, with ibsim's default for the half that is not given. */
    @Nullable
    LinkRate best() {
        if (widths == 0 && speeds == 0 && extendedSpeeds == 0) {
            return null;
        }
        LinkSpeed speed =
                extendedSpeeds != 0 ? EXTENDED_BITS[highestBit(extendedSpeeds)] : SPEED_BITS[highestBit(speeds | 1)];
        for (int[] width : WIDTH_BITS) {
            if ((widths & width[0]) != 0) {
                return new LinkRate(width[1], speed);
            }
        }
        return new LinkRate(Rates.BASE.width(), speed);
    }

    private static int mask(LineCursor line, int bits) {
        int max = (1 << bits) - 1;
        return line.take("0x") ? line.hex(max) : line.decimal(max);
    }

    private static int highestBit(int mask) {
        return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(mask);
    }
}
