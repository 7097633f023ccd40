package org.ibtwin.formats;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.CablePlan.End;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.internal.LinkProperty;
import org.ibtwin.formats.CableColumns.Side;
import org.ibtwin.formats.internal.Csv;
import org.ibtwin.formats.internal.TextInput;

/** Reads a list with one cable a row, as spreadsheets save it. UFM's {@code .ndt} is such a list. */
final class CableListParser {
    /** Before a digit, the sign more likely numbers a cable. */
    private static final Pattern STRUCK_OUT = Pattern.compile("#(?!\\d)");

    private static final Pattern PORT_NUMBER = Pattern.compile("(?i)(?:port|p)?\\h*0*(\\d{1,3})(?:[.,]0+)?");
    private static final Pattern NODE_AND_PORT =
            Pattern.compile("(?i)(.+?)(?<!\\h)(?:\\h*+:\\h*+|\\h++port\\h*+)(p?\\d[\\d/]*)");
    private static final Pattern GUID = Pattern.compile("(?i)0x(\\p{XDigit}{1,16})|(\\p{XDigit}{16})");

    /** UFM's name for a director's port: the leaf blade, the chip on it, and the chip's port. */
    private static final Pattern BLADE_PORT = Pattern.compile("(?i)Blade\\h*(\\d+)_Port\\h*(\\d+)/(\\d+)");

    /** The other columns of the list that a design comes with, and those with no heading. */
    private static final Set<String> FOR_INSTALLERS = Set.of("label", "from_place", "to_place", "");

    private final TextInput input;
    private final Layout layout;
    private final CableColumns columns;
    private final boolean describing;
    private final SpecColumns specs;
    private final List<Cable> cables = new ArrayList<>();
    private int line;

    /** How the list is laid out, and how many lines come before its first cable. */
    private record Layout(char separator, CableColumns columns, List<String> heading, int linesBefore) {}

    private CableListParser(TextInput input, Layout layout, boolean describing) {
        this.input = input;
        this.layout = layout;
        this.columns = layout.columns();
        this.describing = describing;
        this.specs = describing ? SpecColumns.of(layout.heading()) : SpecColumns.NONE;
    }

    /** Returns nothing if the text is of another format. The lines have their line ends. */
    static Optional<List<Cable>> parse(List<String> lines, TextInput input) {
        return findLayout(lines, input, CableColumns::of)
                .map(layout -> new CableListParser(input, layout, false).read(lines));
    }

    /** As {@link #parse}, with what the rows say of the cables themselves. One end is then enough to name a cable. */
    static Optional<List<Cable>> parseDescribed(List<String> lines, TextInput input) {
        return findLayout(lines, input, CableColumns::of)
                .or(() -> findLayout(lines, input, CableListParser::oneEndDescribed))
                .map(layout -> new CableListParser(input, layout, true).read(lines));
    }

    /** Without a column that describes cables, a title of one word would pass for such a heading. */
    private static Optional<CableColumns> oneEndDescribed(List<String> row) {
        return CableColumns.ofOneEnd(row).filter(_ -> !SpecColumns.of(row).isEmpty());
    }

    /** A heading without ports is the last choice, since it may only span the real one: "From,,To,". */
    private static Optional<Layout> findLayout(
            List<String> lines, TextInput input, Function<List<String>, Optional<CableColumns>> columnsOf) {
        List<Layout> headed = new ArrayList<>();
        for (int index = 0; index < Math.min(lines.size(), Csv.MAX_TITLE_LINES); index++) {
            for (char separator : Csv.SEPARATORS) {
                List<String> row = Csv.firstRow(lines.get(index), separator);
                Optional<CableColumns> columns = columnsOf.apply(row);
                if (columns.isPresent()) {
                    headed.add(new Layout(separator, columns.get(), row, index + 1));
                } else if (index == 0 && isPlainCable(row)) {
                    String problem = "no heading, so the columns are taken as node, port, node, port";
                    input.notices().add("no-heading", input.place(1), problem);
                    return Optional.of(new Layout(separator, CableColumns.WITHOUT_HEADING, List.of(), 0));
                }
            }
        }
        return headed.stream()
                .filter(layout -> layout.columns().hasPorts())
                .findFirst()
                .or(() -> headed.stream().findFirst());
    }

    private static boolean isPlainCable(List<String> row) {
        return row.size() >= 4
                && PORT_NUMBER.matcher(row.get(1)).matches()
                && PORT_NUMBER.matcher(row.get(3)).matches();
    }

    private List<Cable> read(List<String> lines) {
        int first = layout.linesBefore();
        line = first;
        if (describing) {
            noteUnusedColumns();
        }
        try {
            for (CsvRecord row : Csv.rows(String.join("", lines.subList(first, lines.size())), layout.separator())) {
                line = first + (int) row.getStartingLineNumber();
                requireClosedQuotes(row);
                readRow(Csv.cells(row));
            }
        } catch (CsvParseException e) {
            throw new InputException(
                    input.place(line + 1) + ": the quotes do not pair up; double each quote within a quoted cell", e);
        }
        return cables;
    }

    /** A misspelt heading would leave each cable with the usual value, and no sign of it. */
    private void noteUnusedColumns() {
        for (int column = 0; column < layout.heading().size(); column++) {
            String name = layout.heading().get(column);
            if (!columns.reads(column) && !specs.reads(column) && !FOR_INSTALLERS.contains(name)) {
                String problem = "only " + Arrays.toString(LinkProperty.values())
                        + " describe a cable, so these columns were ignored";
                input.notices().add("unused-column", input.place(line), problem, "'" + name + "'");
            }
        }
    }

    /** A remark may take several lines, but one that holds whole rows would hide their cables. */
    private void requireClosedQuotes(CsvRecord row) {
        int lastNode = Math.max(columns.from().node(), columns.to().node());
        for (String cell : row.getFields()) {
            if (cell.lines()
                    .skip(1)
                    .anyMatch(text -> Csv.firstRow(text, layout.separator()).size() > Math.max(lastNode, 2))) {
                throw InputException.at(input.name(), line, "a cell runs on over the next rows; close its quotes");
            }
        }
    }

    private void readRow(List<String> row) {
        boolean isFiller =
                String.join("", row).isEmpty() || row.getFirst().startsWith("# ") || row.equals(layout.heading());
        if (isFiller) {
            return;
        }
        if (STRUCK_OUT.matcher(row.getFirst()).lookingAt()) {
            note("struck-out-row", "rows that start with # were skipped", "");
            return;
        }
        End from = end(row, columns.from());
        End to = end(row, columns.to());
        if (from.node().isEmpty() || (to.node().isEmpty() && !describing)) {
            note("incomplete-row", "rows that do not name both ends of a cable were skipped", "");
        } else {
            cables.add(new Cable(from, to, rate(cell(row, columns.rate())), line, spec(row)));
        }
    }

    private LinkSpec spec(List<String> row) {
        try {
            return specs.read(row);
        } catch (InputException e) {
            throw new InputException(input.place(line) + ": " + e.getMessage(), e);
        }
    }

    private End end(List<String> row, Side side) {
        String name = cell(row, side.node());
        String port = cell(row, side.port());
        long guid = guid(cell(row, side.guid()));
        String node = name.isEmpty() && guid != 0 ? Guids.format(guid) : name;
        Matcher joined = NODE_AND_PORT.matcher(node);
        if (side.port() == CableColumns.NONE && joined.matches()) {
            node = joined.group(1);
            port = joined.group(2);
        }
        Matcher blade = BLADE_PORT.matcher(port);
        if (blade.matches()) {
            String leaf = (blade.group(1).length() == 1 ? "/L0" : "/L") + blade.group(1);
            String chip = blade.group(2).equals("1") ? "" : "/U" + blade.group(2);
            return new End(node + leaf + chip, blade.group(3), guid);
        }
        Matcher number = PORT_NUMBER.matcher(port);
        String adapter = cell(row, side.adapter());
        return new End(
                node.isEmpty() || adapter.isEmpty() ? node : node + " " + adapter,
                number.matches() ? number.group(1) : port,
                guid);
    }

    private long guid(String cell) {
        Matcher guid = GUID.matcher(cell.replace(":", ""));
        if (guid.matches()) {
            return Long.parseUnsignedLong(guid.group(guid.group(1) != null ? 1 : 2), 16);
        }
        if (!cell.isEmpty()) {
            note("unreadable-guid", "cells that hold no GUID such as 0x0002c90300a1b2c3 were ignored", cell);
        }
        return 0;
    }

    private Optional<LinkRate> rate(String cell) {
        try {
            return cell.isEmpty() ? Optional.empty() : Optional.of(LinkRate.parse(cell));
        } catch (InputException e) {
            note("unreadable-rate", "cells that hold no rate such as 4xNDR were ignored", cell);
            return Optional.empty();
        }
    }

    private static String cell(List<String> row, int column) {
        return column == CableColumns.NONE || column >= row.size() ? "" : row.get(column);
    }

    private void note(String code, String problem, String cell) {
        input.notices()
                .add(code, input.place(line), problem, (cell.isEmpty() ? "" : "'" + cell + "' in ") + "line " + line);
    }
}
