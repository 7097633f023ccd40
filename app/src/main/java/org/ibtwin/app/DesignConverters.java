package org.ibtwin.app;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.design.Topology;
import org.ibtwin.design.internal.Rates;
import org.ibtwin.design.internal.SwitchModel;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.internal.Quantities;
import picocli.CommandLine.ITypeConverter;

/** The values of {@code design}'s options. */
final class DesignConverters {
    private static final Pattern RATIO = Pattern.compile("(\\d{1,3}(?:\\.\\d+)?)(?::([1-9]\\d{0,2}))?");

    private DesignConverters() {}

    /** Reads {@code 4x4x8}, or "" for none. */
    static List<Integer> dimensions(String text) {
        if (!text.matches("(\\d{1,5}([xX,]\\d{1,5})*+)?")) {
            throw new InputException("--dimensions: '" + text + "' is no list of lengths; write one such as 4x4x8");
        }
        return text.isEmpty()
                ? List.of()
                : Stream.of(text.split("\\D", -1)).map(Integer::valueOf).toList();
    }

    /** Reads {@code 1.5} or {@code 3:2}. */
    static final class Ratio implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            Matcher parts = RATIO.matcher(text);
            if (!parts.matches()) {
                throw new InputException("'" + text + "' is no ratio; write one such as 2 or 3:1");
            }
            return Double.parseDouble(parts.group(1)) / (parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2)));
        }
    }

    static final class Gbps implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return Quantities.parseLinkGbps(text);
        }
    }

    static final class Watts implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return Quantities.parseWatts(text);
        }
    }

    static final class Model implements ITypeConverter<SwitchModel> {
        @Override
        public SwitchModel convert(String text) {
            return SwitchModel.named(text);
        }
    }

    static final class Rate implements ITypeConverter<LinkRate> {
        @Override
        public LinkRate convert(String text) {
            return Rates.parse(text);
        }
    }

    static final class Shape implements ITypeConverter<Topology> {
        @Override
        public Topology convert(String text) {
            return Topology.parse(text);
        }
    }

    static final class Slot implements ITypeConverter<Pcie> {
        @Override
        public Pcie convert(String text) {
            return Pcie.parse(text);
        }
    }

    static final class Kind implements ITypeConverter<Medium> {
        @Override
        public Medium convert(String text) {
            return Medium.parse(text);
        }
    }
}
