package org.ibtwin.app.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows in aligned columns, for {@link Text#table}. */
public final class Table {
    private static final String RIGHT = ">";
    private static final String GUTTER = "  ";

    private final List<String> header;
    private final List<List<String>> rows = new ArrayList<>();

    private Table(List<String> header) {
        this.header = header;
    }

    /** Starts a table without a header, as for labels and their values. */
    public static Table plain() {
        return new Table(List.of());
    }

    /** Starts a table with these headings. One that begins with {@code >} aligns its column to the right. */
    public static Table withHeader(String... headings) {
        Table table = new Table(List.of(headings));
        return table.row(Arrays.stream(headings)
                .map(heading -> heading.startsWith(RIGHT) ? heading.substring(1) : heading)
                .toArray());
    }

    /** Adds a row. An {@code Integer} or {@code Long} is a count, and gets commas between its thousands. */
    public Table row(Object... cells) {
        rows.add(Arrays.stream(cells).map(Table::show).toList());
        return this;
    }

    boolean hasHeader() {
        return !header.isEmpty();
    }

    List<String> lines() {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], width(row.get(column)));
            }
        }
        return rows.stream().map(row -> line(row, widths)).toList();
    }

    private String line(List<String> row, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < row.size(); column++) {
            String cell = row.get(column);
            String padding = " ".repeat(widths[column] - width(cell));
            boolean right = column < header.size() && header.get(column).startsWith(RIGHT);
            line.append(right ? padding + cell : cell + padding).append(GUTTER);
        }
        return line.toString().stripTrailing();
    }

    private static String show(Object cell) {
        return cell instanceof Integer || cell instanceof Long
                ? Text.format("%,d", cell)
                : Text.harmless(cell.toString());
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
