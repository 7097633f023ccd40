package org.ibtwin.formats.internal.observed;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Signal;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.Rates;

/** The words and codes for a link's state, rate and error correction. */
final class LinkWords {
    private static final Pattern RATE_REMARK = Pattern.compile("\\((\\d+X)(?: (\\w+))?\\)");

    /** By the bit of PortInfo's mask. */
    private static final List<Integer> WIDTHS = List.of(1, 4, 8, 12, 2);

    /** ibdiagnet puts PortInfo's masks and Mellanox's into one, a byte each. */
    private static final Map<Integer, LinkSpeed> SPEED_BITS = Map.of(
            0, LinkSpeed.SDR,
            1, LinkSpeed.DDR,
            2, LinkSpeed.QDR,
            8, LinkSpeed.FDR,
            9, LinkSpeed.EDR,
            10, LinkSpeed.HDR,
            11, LinkSpeed.NDR,
            16, LinkSpeed.FDR10,
            24, LinkSpeed.XDR);

    /** By the value of FECModeActive. */
    private static final Map<Long, String> FEC_CODES = Map.of(
            0L, "no FEC",
            1L, "Firecode",
            2L, "RS(528,514)",
            3L, "RS(271,257)",
            4L, "RS(544,514)",
            13L, "RS(544,514) + PLR",
            14L, "RS(271,257) + PLR");

    private static final int PHYSICALLY_DISABLED = 3;

    private LinkWords() {}

    /** Takes the states as words, whole or cut short, and with or without their codes, as in {@code 4: ACTIVE}. */
    static Optional<PortStatus> status(String logical, String physical) {
        String state = Values.key(logical).replaceFirst("^\\d", "");
        if (state.startsWith("act")) {
            return Optional.of(PortStatus.ACTIVE);
        } else if (state.startsWith("arm")) {
            return Optional.of(PortStatus.ARMED);
        } else if (state.startsWith("ini")) {
            return Optional.of(PortStatus.INITIALIZING);
        } else if (state.startsWith("down")) {
            return Optional.of(Values.key(physical).contains("disable") ? PortStatus.DISABLED : PortStatus.DOWN);
        }
        return Optional.empty();
    }

    static Optional<PortStatus> status(int logical, int physical) {
        return switch (logical) {
            case 1 -> Optional.of(physical == PHYSICALLY_DISABLED ? PortStatus.DISABLED : PortStatus.DOWN);
            case 2 -> Optional.of(PortStatus.INITIALIZING);
            case 3 -> Optional.of(PortStatus.ARMED);
            case 4 -> Optional.of(PortStatus.ACTIVE);
            default -> Optional.empty();
        };
    }

    /** Reads {@code 200 Gb/sec (4X HDR)}. The kernel leaves the name of SDR out. */
    static Optional<LinkRate> kernelRate(String text) {
        Matcher rate = RATE_REMARK.matcher(text);
        LineCursor.require(rate.find());
        return rate(rate.group(1), rate.group(2) == null ? "SDR" : rate.group(2));
    }

    static Optional<LinkRate> rate(String width, String lane) {
        return Optional.ofNullable(Rates.ofLanes(width, lane));
    }

    /** Returns the best rate in two masks. */
    static Optional<LinkRate> bestRate(long widths, long speeds) {
        OptionalInt width = IntStream.range(0, WIDTHS.size())
                .filter(bit -> (widths >> bit & 1) != 0)
                .map(WIDTHS::get)
                .max();
        return SPEED_BITS.entrySet().stream()
                .filter(speed -> width.isPresent() && (speeds >> speed.getKey() & 1) != 0)
                .map(Map.Entry::getValue)
                .max(Comparator.naturalOrder())
                .map(speed -> new LinkRate(width.orElseThrow(), speed));
    }

    static Signal coding(long fecCode, boolean retransmits) {
        return coding(FEC_CODES.getOrDefault(fecCode, ""), retransmits);
    }

    /** Reads the name that mlxlink or ibdiagnet gives a code. One that the twin lacks stays unknown. */
    static Signal coding(String fecName, boolean retransmits) {
        String name = Values.key(fecName);
        Optional<Fec> fec = fec(name);
        boolean replays = retransmits || name.contains("plr");
        return Signal.coded(fec, replays || fec.isPresent() ? Optional.of(replays) : Optional.empty());
    }

    private static Optional<Fec> fec(String name) {
        if (name.contains("544514")) {
            return Optional.of(Fec.RS_544);
        } else if (name.contains("272257")) {
            return Optional.of(Fec.RS_272);
        } else if (name.contains("271257") || name.equals("stdllrs")) {
            return Optional.of(Fec.RS_271);
        } else if (name.contains("528514") || name.equals("stdrs")) {
            return Optional.of(Fec.RS_528);
        } else if (name.startsWith("firecode")) {
            return Optional.of(Fec.FIRE_CODE);
        }
        return name.equals("nofec") ? Optional.of(Fec.NONE) : Optional.empty();
    }
}
