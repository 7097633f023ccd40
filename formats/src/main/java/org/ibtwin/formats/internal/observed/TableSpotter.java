package org.ibtwin.formats.internal.observed;

import java.util.regex.Pattern;

/** Passes over forwarding tables, which can be read only once their fabric is known. */
final class TableSpotter implements ToolParser {
    private static final Pattern HEADING = Pattern.compile("Unicast lids \\[|\\w*dump_ucast_routes: Switch");

    private final Session session;
    private boolean isInTables;

    TableSpotter(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        if (HEADING.matcher(line).lookingAt()) {
            isInTables = true;
            session.hasTables = true;
            return true;
        }
        return isInTables && line.startsWith("0x") && line.indexOf(' ') == "0x0000".length();
    }

    @Override
    public void end() {
        isInTables = false;
    }

    @Override
    public boolean isLog() {
        return true;
    }
}
