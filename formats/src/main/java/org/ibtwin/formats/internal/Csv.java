package org.ibtwin.formats.internal;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Rows and cells, as spreadsheets save and open them. */
public final class Csv {
    public static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

    /** How far down a heading is looked for. */
    public static final int MAX_TITLE_LINES = 50;

    private static final Pattern SPACE_AROUND = Pattern.compile("^[\\h\\v]++|(?<![\\h\\v])[\\h\\v]++$");

    /** Where a spreadsheet would start a formula. In many locales it starts a new cell at each semicolon. */
    private static final Pattern BEFORE_FORMULA = Pattern.compile("(?<=^|;)(?=[\\s'\"]*[-=+@])");

    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"]");

    private Csv() {}

    public static CsvReader<CsvRecord> rows(String text, char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(true)
                .ofCsvRecord(text);
    }

    /** A line that is no CSV with this separator has no cells. */
    public static List<String> firstRow(String line, char separator) {
        try {
            return rows(line, separator).stream().findFirst().map(Csv::cells).orElse(List.of());
        } catch (CsvParseException e) {
            return List.of();
        }
    }

    /** A leading apostrophe only keeps a spreadsheet from taking the cell for a formula. */
    public static List<String> cells(CsvRecord row) {
        return row.getFields().stream()
                .map(cell -> SPACE_AROUND.matcher(cell).replaceAll(""))
                .map(cell -> cell.startsWith("'") ? cell.substring(1) : cell)
                .toList();
    }

    /**
     * Writes cells that have no line ends. One that a spreadsheet would run as a formula gets an apostrophe, so give a
     * number that may be negative as a {@link BigDecimal}.
     */
    public static void writeRow(Writer out, Object... cells) throws IOException {
        StringJoiner row = new StringJoiner(",", "", "\n");
        for (Object cell : cells) {
            row.add(cell instanceof BigDecimal number ? number.toPlainString() : harmless(cell.toString()));
        }
        out.write(row.toString());
    }

    private static String harmless(String text) {
        if (isPlain(text)) {
            return text;
        }
        String cell = BEFORE_FORMULA.matcher(text).replaceAll("'");
        return NEEDS_QUOTES.matcher(cell).find() ? "\"" + cell.replace("\"", "\"\"") + "\"" : cell;
    }

    /** Spares nearly all cells of a long list the patterns. */
    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isLetterOrDigit(c) && (i == 0 || " _.-".indexOf(c) < 0)) {
                return false;
            }
        }
        return true;
    }
}
