package org.ibtwin.fabric;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The PCI Express link between an adapter and its host, such as {@code 4.0x16}. */
public record Pcie(int generation, int lanes) {
    private static final List<Integer> WIDTHS = List.of(1, 2, 4, 8, 16, 32);

    /** By generation: 8b/10b coding to the second, 128b/130b to the fifth, then 242 bytes in a flit of 256. */
    private static final List<Double> LANE_GBPS =
            List.of(2.0, 4.0, 8 * 128 / 130.0, 16 * 128 / 130.0, 32 * 128 / 130.0, 64 * 242 / 256.0);

    /** An estimate: transactions of 256 bytes, each with 24 of headers and framing. */
    private static final double PAYLOAD_SHARE = 256 / 280.0;

    private static final Pattern TEXT =
            Pattern.compile("(?i)(?:pcie)?[ -]*+(?:gen)? *+(\\d)(?:\\.[01])?[ ,-]*x *(\\d{1,2})");

    public Pcie {
        if (generation < 1 || generation > LANE_GBPS.size() || !WIDTHS.contains(lanes)) {
            throw new InputException("there is no PCIe " + generation + ".0 x" + lanes + "; the generations are 1 to "
                    + LANE_GBPS.size() + ", and the widths " + WIDTHS);
        }
    }

    /** Reads {@code 3.0x16}, {@code gen4 x8} or {@code PCIe 2.0 x8}. */
    public static Pcie parse(String text) {
        Matcher parts = TEXT.matcher(text.strip());
        if (!parts.matches()) {
            throw new InputException("'" + text + "' is no PCIe link; write its generation and lanes, as in 3.0x16");
        }
        return new Pcie(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    /** Returns the rate in one direction that is left for a message's own bytes. */
    public double payloadGbps() {
        return lanes * LANE_GBPS.get(generation - 1) * PAYLOAD_SHARE;
    }

    @Override
    public String toString() {
        return generation + ".0x" + lanes;
    }
}
