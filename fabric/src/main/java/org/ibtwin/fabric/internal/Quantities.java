package org.ibtwin.fabric.internal;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;

/** Sizes, times, lengths and shares as users write them. The parsers throw {@link InputException}. */
public final class Quantities {
    private static final Pattern NUMBER_AND_UNIT =
            Pattern.compile("(\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})\\s*(\\p{L}*)");
    private static final Pattern RATE =
            Pattern.compile("(\\d{1,30}(?:\\.\\d{1,30})?)\\s*([MGTmgt])(?:(b|bit|B)(?:/s|ps)?)?");
    private static final int SHOWN_DIGITS = 4;

    private record Unit(String symbol, long size) {}

    private static final List<Unit> DECIMAL_BYTES = List.of(
            new Unit("B", 1),
            new Unit("kB", 1_000),
            new Unit("MB", 1_000_000),
            new Unit("GB", 1_000_000_000),
            new Unit("TB", 1_000_000_000_000L),
            new Unit("PB", 1_000_000_000_000_000L));
    private static final List<Unit> BINARY_BYTES = List.of(
            new Unit("B", 1),
            new Unit("KiB", 1L << 10),
            new Unit("MiB", 1L << 20),
            new Unit("GiB", 1L << 30),
            new Unit("TiB", 1L << 40));
    private static final List<Unit> BYTES =
            Stream.concat(DECIMAL_BYTES.stream(), BINARY_BYTES.stream()).toList();
    private static final List<Unit> PICOSECONDS = List.of(
            new Unit("ps", 1),
            new Unit("ns", 1_000),
            new Unit("us", 1_000_000),
            new Unit("ms", 1_000_000_000),
            new Unit("s", 1_000_000_000_000L));

    /** Simulated time is shown in seconds at most, but may be given in more. */
    private static final List<Unit> PICOSECONDS_READ = Stream.concat(
                    PICOSECONDS.stream(),
                    Stream.of(new Unit("min", 60_000_000_000_000L), new Unit("h", 3_600_000_000_000_000L)))
            .toList();

    private static final List<Unit> SECONDS = List.of(
            new Unit("s", 1),
            new Unit("min", 60),
            new Unit("h", 3_600),
            new Unit("d", 86_400),
            new Unit("y", 31_557_600));
    private static final List<Unit> MILLIMETRES =
            List.of(new Unit("mm", 1), new Unit("cm", 10), new Unit("m", 1_000), new Unit("km", 1_000_000));
    private static final List<Unit> WATTS = List.of(new Unit("W", 1), new Unit("kW", 1_000));

    private Quantities() {}

    /** Reads {@code 4096}, {@code 2MB} (2,000,000) or {@code 2MiB} (2,097,152). A bare {@code 2M} could be either. */
    public static long parseBytes(String text) {
        String withUnit = text.strip().matches("\\d+") ? text + "B" : text;
        return whole(
                parse(withUnit, BYTES, text, "size; write one such as 4096, 2MB (2,000,000 bytes) or 2MiB (2,097,152)"),
                text,
                "bytes");
    }

    /** Reads a time such as {@code 50us} or {@code 1.5s}. */
    public static long parsePicoseconds(String text) {
        String ascii = text.replace('µ', 'u').replace('μ', 'u');
        return whole(
                parse(
                        ascii,
                        PICOSECONDS_READ,
                        text,
                        "time; write a number and ps, ns, us, ms, s, min or h, as in 50us"),
                text,
                "picoseconds");
    }

    /** Reads a long time such as {@code 4h} or {@code 50y}. */
    public static double parseHours(String text) {
        return parse(text, SECONDS, text, "time; write a number and s, min, h, d or y, as in 4h")
                        .toDouble()
                / 3_600;
    }

    /** Reads a length such as {@code 3m} or {@code 50cm}. */
    public static double parseMetres(String text) {
        return parse(text, MILLIMETRES, text, "length; write a number and mm, cm, m or km, as in 3m")
                .shifted(-3)
                .toDouble();
    }

    /** Reads a power such as {@code 750W} or {@code 17.3kW}. */
    public static double parseWatts(String text) {
        return parse(text, WATTS, text, "power; write a number and W or kW, as in 17kW")
                .toDouble();
    }

    /**
     * Reads a rate such as {@code 200Gb/s}, {@code 200Gbps} or, in bytes, {@code 25GB/s}. NVLink, PCIe and collectives
     * are quoted in bytes, so {@code 200G} and {@code 200gb/s} could be either.
     */
    public static double parseGbps(String text) {
        return gbps(text, "");
    }

    /** As {@link #parseGbps}, for a network's bandwidth, where {@code 200G} is the usual name of 200 Gb/s. */
    public static double parseLinkGbps(String text) {
        return gbps(text, "bit");
    }

    /** Reads a share such as {@code 0.9} or {@code 90%}. */
    public static double parseShare(String text) {
        try {
            return new BigDecimal(text.strip().replaceFirst("%$", "e-2")).doubleValue();
        } catch (NumberFormatException cause) {
            throw new InputException("'" + text + "' is no share; write one such as 0.9 or 90%", cause);
        }
    }

    /** Returns {@code 16 MiB} where that is exact and shorter to say, and otherwise four digits: {@code 2.147 GB}. */
    public static String formatBytes(long bytes) {
        Unit binary = largestIn(BINARY_BYTES, bytes);
        boolean isBinary = bytes % binary.size() == 0
                && bytes % largestIn(DECIMAL_BYTES, bytes).size() != 0;
        return format(bytes, isBinary ? BINARY_BYTES : DECIMAL_BYTES);
    }

    /** Returns four digits and a unit, such as {@code 41.25 us}. */
    public static String formatPicoseconds(long picoseconds) {
        return format(picoseconds, PICOSECONDS);
    }

    /** Returns four digits and a unit, such as {@code 37.78 Gb/s} or {@code 512 kb/s}. */
    public static String formatGbps(double gbps) {
        if (gbps >= 1 || gbps == 0) {
            return formatNumber(gbps) + " Gb/s";
        }
        return gbps >= 1e-3 ? formatNumber(gbps * 1e3) + " Mb/s" : formatNumber(gbps * 1e6) + " kb/s";
    }

    public static String formatMetres(double metres) {
        return formatNumber(metres) + " m";
    }

    /** Returns two digits, with a power of ten where they would follow many zeros: {@code 0.25} or {@code 1.4e-18}. */
    public static String formatErrorRate(double rate) {
        if (rate == 0 || rate >= 0.01) {
            return Decimal.of(rate).rounded(2).toString();
        }
        return String.format(Locale.ROOT, "%.1e", rate).replace(".0e", "e").replace("e-0", "e-");
    }

    /** Returns four digits, so that a small figure does not read as zero. */
    public static String formatNumber(double value) {
        return Decimal.of(value).rounded(SHOWN_DIGITS).toString();
    }

    private static double gbps(String text, String impliedUnit) {
        Matcher parts = RATE.matcher(text.strip());
        if (!parts.matches()) {
            throw new InputException("'" + text + "' is no rate; write one such as 200Gb/s or 25GB/s");
        }
        String prefix = parts.group(2).toUpperCase(Locale.ROOT);
        String unit = requireNonNullElse(parts.group(3), impliedUnit);
        if (unit.isEmpty() || (unit.equals("b") && !prefix.equals(parts.group(2)))) {
            String amount = parts.group(1) + prefix;
            throw new InputException(
                    "'" + text + "' is unclear; write " + amount + "B/s for bytes or " + amount + "b/s for bits");
        }
        int exponent = 3 * ("MGT".indexOf(prefix) - 1);
        return Decimal.parse(parts.group(1)).shifted(exponent).toDouble() * (unit.equals("B") ? Byte.SIZE : 1);
    }

    private static Decimal parse(String text, List<Unit> units, String asWritten, String expected) {
        Matcher parts = NUMBER_AND_UNIT.matcher(text.strip());
        if (parts.matches()) {
            Decimal number = Decimal.parse(parts.group(1));
            if (number.digits().signum() == 0 && parts.group(2).isEmpty()) {
                return number;
            }
            for (Unit unit : units) {
                if (isSymbol(parts.group(2), unit)) {
                    return number.times(unit.size());
                }
            }
        }
        throw new InputException("'" + asWritten + "' is no " + expected);
    }

    /** Case is free, except that {@code Mb} and {@code Gb} mean bits to those who run networks. */
    private static boolean isSymbol(String text, Unit unit) {
        return text.equalsIgnoreCase(unit.symbol()) && !text.matches("[A-Z]i?b");
    }

    private static long whole(Decimal value, String text, String unit) {
        if (value.wholePart().bitLength() >= Long.SIZE) {
            throw new InputException("'" + text + "' is too large; the most is " + Long.MAX_VALUE + " " + unit);
        }
        if (!value.isWhole()) {
            throw new InputException("'" + text + "' is no whole number of " + unit);
        }
        return value.wholePart().longValueExact();
    }

    private static String format(long value, List<Unit> units) {
        Unit unit = largestIn(units, value);
        // A unit that is no power of ten is used only where it leaves no remainder.
        Decimal number = value % unit.size() == 0
                ? Decimal.parse(Long.toString(value / unit.size()))
                : Decimal.parse(Long.toString(value))
                        .shifted(1 - Long.toString(unit.size()).length());
        return number.rounded(SHOWN_DIGITS) + " " + unit.symbol();
    }

    private static Unit largestIn(List<Unit> units, long value) {
        for (Unit unit : units.reversed()) {
            if (unit.size() <= value) {
                return unit;
            }
        }
        return units.getFirst();
    }
}
