package org.ibtwin.fabric.internal;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.Medium;

/** The parts of a {@link LinkSpec} as users write them, alike in options, scenarios and the columns of a cable list. */
public enum LinkProperty {
    LENGTH,
    MEDIUM,
    MODULE_DELAY,
    FEC,
    BER,
    MARGIN,
    BURST,
    RETRANSMISSION;

    public static Optional<LinkProperty> find(String name) {
        return Keywords.find(name, values(), LinkProperty::names);
    }

    /** Reads words such as {@code length=30m} and {@code fec=rs-528}. */
    public static LinkSpec parseAll(List<String> assignments) {
        LinkSpec spec = LinkSpec.defaults();
        for (String assignment : assignments) {
            String[] sides = assignment.split("=", 2);
            LinkProperty property = find(sides[0])
                    .filter(_ -> sides.length == 2)
                    .orElseThrow(() -> new InputException("'" + assignment + "' says nothing about a link;"
                            + " write NAME=VALUE with one of " + Arrays.toString(values())));
            spec = property.set(spec, sides[1]);
        }
        return spec;
    }

    /** Reads a level such as {@code 3dB} or {@code -1.5 dB}. */
    public static double parseDecibels(String text) {
        return number(text.strip().replaceFirst("(?i)(?<!\\s)\\s*+dB$", ""), text, "level; write one such as 3dB");
    }

    public LinkSpec set(LinkSpec spec, String text) {
        return switch (this) {
            case LENGTH -> spec.withLengthMetres(Quantities.parseMetres(text));
            case MEDIUM -> spec.withMedium(Medium.parse(text));
            case MODULE_DELAY -> spec.withModuleDelayPs(Quantities.parsePicoseconds(text));
            case FEC -> spec.withFec(Fec.parse(text));
            case BER -> spec.withRawBer(number(text, text, "bit error rate; write one such as 1e-12"));
            case MARGIN -> spec.withMarginDb(parseDecibels(text));
            case BURST -> spec.withBurstBits(bits(text));
            case RETRANSMISSION -> spec.withRetransmission(isOn(text));
        };
    }

    @Override
    public String toString() {
        return names().getFirst();
    }

    private List<String> names() {
        return switch (this) {
            case LENGTH -> List.of("length", "cable length");
            case MEDIUM -> List.of("medium", "media", "cable type");
            case MODULE_DELAY -> List.of("module-delay");
            case FEC -> List.of("fec", "fec mode");
            case BER -> List.of("ber", "raw ber");
            case MARGIN -> List.of("margin");
            case BURST -> List.of("burst", "error burst");
            case RETRANSMISSION -> List.of("retransmission", "link retransmission");
        };
    }

    private static double number(String digits, String asWritten, String expected) {
        try {
            return new BigDecimal(digits.strip()).doubleValue();
        } catch (NumberFormatException cause) {
            throw new InputException("'" + asWritten + "' is no " + expected, cause);
        }
    }

    private static int bits(String text) {
        String digits = text.strip().replaceFirst("(?i)(?<!\\s)\\s*+bits?$", "");
        if (!digits.matches("\\d{1,9}")) {
            throw new InputException("'" + text + "' is no length of a burst; write a number of bits, such as 20");
        }
        return Integer.parseInt(digits);
    }

    public static boolean isOn(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "on", "yes", "true" -> true;
            case "off", "no", "false" -> false;
            default -> throw new InputException("write on or off, not '" + text + "'");
        };
    }
}
