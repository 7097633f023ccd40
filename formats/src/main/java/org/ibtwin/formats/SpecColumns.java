package org.ibtwin.formats;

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
    private static final Pattern NOT_KNOWN = Pattern.compile("(?i)|-+|\\?|n/?a|unknown");

    /** Three digits after a comma could as well be thousands. */
    private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<=^-?\\d{1,9}),(?=\\d{1,2}(?!\\d))");

    private record Column(int index, LinkProperty property, String unit) {}

    private final List<Column> columns;

    private SpecColumns(List<Column> columns) {
        this.columns = columns;
    }

    static SpecColumns of(List<String> heading) {
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < heading.size(); index++) {
            column(index, heading.get(index)).ifPresent(columns::add);
        }
        return new SpecColumns(columns);
    }

    LinkSpec read(List<String> row) {
        LinkSpec spec = LinkSpec.defaults();
        for (Column column : columns) {
            String cell = column.index() < row.size() ? row.get(column.index()) : "";
            if (!NOT_KNOWN.matcher(cell).matches()) {
                String value = DECIMAL_COMMA.matcher(cell).replaceFirst(".");
                spec = column.property()
                        .set(spec, BARE_NUMBER.matcher(value).matches() ? value + column.unit() : value);
            }
        }
        return spec;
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
