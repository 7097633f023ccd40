package org.ibtwin.formats;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.internal.LinkProperty;

/** The columns of a cable list that describe the cables themselves. */
final class SpecColumns {
    static final SpecColumns NONE = new SpecColumns(List.of());

    /** As in {@code Length (m)} and {@code module_delay_ns}. */
    private static final Pattern NAME_AND_UNIT = Pattern.compile("(.+?)(?<![\\h_(\\[])[\\h_(\\[]++(\\p{L}+)[)\\]]?");

    private static final Pattern METRES = Pattern.compile("(?i)met(?:re|er)s?");
    private static final Pattern BARE_NUMBER = Pattern.compile("[-+]?[\\d.]+");
    /** What a spreadsheet saves from a narrow column. */
    private static final Pattern SCIENTIFIC = Pattern.compile("[-+]?\\d(?:\\.\\d{1,15})?[eE][-+]?\\d{1,2}");

    private static final Pattern NOT_KNOWN = Pattern.compile("(?i)|-+|\\?|n/?a|unknown");

    /** Three digits after a comma could as well be thousands. */
    private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<=^-?\\d{1,9}),(?=\\d{1,2}(?!\\d))");

    private record Column(int index, LinkProperty property, String unit) {
        String withUnit(String value) {
            if (!unit.isEmpty() && SCIENTIFIC.matcher(value).matches()) {
                return new BigDecimal(value).toPlainString() + unit;
            }
            return BARE_NUMBER.matcher(value).matches() ? value + unit : value;
        }
    }

    private final List<Column> columns;

    private SpecColumns(List<Column> columns) {
        this.columns = columns;
    }

    static SpecColumns of(List<String> heading) {
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < heading.size(); index++) {
            column(index, narrow(heading.get(index))).ifPresent(columns::add);
        }
        return new SpecColumns(columns);
    }

    boolean isEmpty() {
        return columns.isEmpty();
    }

    boolean reads(int index) {
        return columns.stream().anyMatch(column -> column.index() == index);
    }

    LinkSpec read(List<String> row) {
        LinkSpec spec = LinkSpec.defaults();
        for (Column column : columns) {
            String cell = column.index() < row.size() ? narrow(row.get(column.index())) : "";
            if (!NOT_KNOWN.matcher(cell).matches()) {
                String value = DECIMAL_COMMA.matcher(cell).replaceFirst(".");
                spec = column.property().set(spec, column.withUnit(value));
            }
        }
        return spec;
    }

    /** Chinese and Japanese keyboards give digits and brackets of full width. */
    private static String narrow(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC);
    }

    private static Optional<Column> column(int index, String heading) {
        Optional<LinkProperty> plain = LinkProperty.find(heading);
        Matcher parts = NAME_AND_UNIT.matcher(heading);
        if (plain.isPresent() || !parts.matches()) {
            return plain.map(property -> new Column(index, property, ""));
        }
        String unit = METRES.matcher(parts.group(2)).replaceAll("m");
        return LinkProperty.find(parts.group(1)).map(property -> new Column(index, property, unit));
    }
}
