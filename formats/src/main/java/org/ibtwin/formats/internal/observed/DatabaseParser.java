package org.ibtwin.formats.internal.observed;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.formats.internal.LineCursor;
import org.jspecify.annotations.Nullable;

/** Reads ibdiagnet's {@code .db_csv}: tables with a header each, between {@code START_NAME} and {@code END_NAME}. */
final class DatabaseParser implements ToolParser {
    static final Pattern START = Pattern.compile("START_([A-Z][A-Z\\d_]*+),*+");

    private static final Pattern HEADER = Pattern.compile("[A-Za-z][\\w ]*+(?:,|$)");

    private final Session session;
    private final Set<String> tablesRead = new HashSet<>();
    private @Nullable Database database;
    private String table = "";
    private Row.@Nullable Header header;

    DatabaseParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher start = START.matcher(line);
        if (start.matches()) {
            begin(start.group(1));
        } else if (database == null || table.isEmpty()) {
            return false;
        } else if (line.startsWith("END_")) {
            table = "";
        } else if (header == null) {
            LineCursor.require(HEADER.matcher(line).lookingAt());
            header = Row.Header.of(cells(line.replaceFirst("(?<!,),++$", "")));
        } else if (database.reads(table)) {
            database.take(table, header.row(cells(line)));
        }
        return true;
    }

    @Override
    public void end() {
        if (database != null) {
            if (!table.isEmpty()) {
                session.input.noteCutOff(session.input.lineNumber());
            }
            database.finish();
            session.close(Ibdiagnet.TOOL);
        }
        database = null;
        table = "";
        tablesRead.clear();
    }

    private void begin(String name) {
        if (tablesRead.contains(name) && (name.equals("RUN_INFO") || name.equals("NODES"))) {
            end();
        }
        if (database == null) {
            database = new Database(session, session.readings(Ibdiagnet.TOOL));
        }
        tablesRead.add(name);
        table = name;
        header = null;
    }

    /** It is not quite CSV, since the quotes within a node's description are not doubled. */
    private List<String> cells(String line) {
        List<String> cells = new ArrayList<>();
        String rest = line + ",";
        for (int at = 0; at < rest.length(); ) {
            int closing = rest.charAt(at) == '"' ? closingQuote(rest, at) : -1;
            int end = closing > at ? closing + 1 : rest.indexOf(',', at);
            cells.add(
                    closing > at
                            ? rest.substring(at + 1, closing)
                            : rest.substring(at, end).strip());
            at = end + 1;
        }
        return cells;
    }

    private int closingQuote(String line, int opening) {
        return table.equals("NODES") && opening == 0 ? line.lastIndexOf("\",") : line.indexOf("\",", opening + 1);
    }
}
