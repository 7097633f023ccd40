package org.ibtwin.fabric.internal;

import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.InputException;

/** The values of a host's figures as text, the same in options and in profiles. */
public final class HostValues {
    private static final String UNLIMITED = "unlimited";
    private static final String PER_KIB = "/KiB";
    private static final Pattern A_SECOND = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,12})?)\\s*([kKM]?)/s");

    private HostValues() {}

    public static double parse(HostFigure figure, String text) {
        String value = text.strip();
        return switch (figure.unit()) {
            case PS -> Quantities.parsePicoseconds(value);
            case BYTES -> Quantities.parseBytes(value);
            case PS_PER_KIB -> {
                if (!value.endsWith(PER_KIB) && !value.equals("0")) {
                    throw new InputException("'" + value + "' is no time for each KiB; write one such as 60ns/KiB");
                }
                yield Quantities.parsePicoseconds(value.replace(PER_KIB, ""));
            }
            case COUNT -> {
                if (!value.matches("\\d{1,9}")) {
                    throw new InputException("'" + value + "' is no whole number of up to nine digits");
                }
                yield Integer.parseInt(value);
            }
            case GBPS -> rate(value, Quantities::parseGbps);
            case MILLIONS_PER_SECOND -> rate(value, HostValues::millionsPerSecond);
        };
    }

    /** Keeps sizes whole, since they are thresholds, and four digits of all else. */
    public static String format(HostFigure figure, double value) {
        if (!Double.isFinite(value)) {
            return value > 0 ? UNLIMITED : Double.toString(value);
        }
        long whole = Math.round(value);
        return switch (figure.unit()) {
            case PS -> Quantities.formatPicoseconds(whole);
            case PS_PER_KIB -> Quantities.formatPicoseconds(whole) + PER_KIB;
            case BYTES -> whole > 0 && whole % 1024 == 0 ? whole / 1024 + " KiB" : whole + " B";
            case COUNT -> Long.toString(whole);
            case GBPS -> Quantities.formatNumber(value) + " Gb/s";
            case MILLIONS_PER_SECOND -> Quantities.formatNumber(value) + " M/s";
        };
    }

    private static double rate(String text, ToDoubleFunction<String> parser) {
        try {
            return text.equalsIgnoreCase(UNLIMITED) ? Double.POSITIVE_INFINITY : parser.applyAsDouble(text);
        } catch (InputException noRate) {
            throw new InputException(noRate.getMessage() + ", or " + UNLIMITED, noRate);
        }
    }

    private static double millionsPerSecond(String text) {
        Matcher parts = A_SECOND.matcher(text);
        if (!parts.matches()) {
            throw new InputException("'" + text + "' is no rate; write one such as 50M/s");
        }
        double perMillion = switch (parts.group(2)) {
            case "" -> 1e6;
            case "M" -> 1;
            default -> 1e3;
        };
        return Double.parseDouble(parts.group(1)) / perMillion;
    }
}
