package org.ibtwin.formats;

import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.formats.DumpedTables.Destination;
import org.ibtwin.formats.DumpedTables.Table;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.OtherLines;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.formats.internal.UnreadableLineException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file of unicast tables: OpenSM's own dump, that of ibroute or dump_fts, or {@code .fdbs}.
 *
 * <pre>
 * Unicast lids [0-9] of switch Lid 2 guid GUID ('DESCRIPTION'):     dump_ucast_routes: Switch GUID
 * 0x0001 003 # Channel Adapter portguid GUID: 'DESCRIPTION'         LID    : Port : Hops : Optimal
 * 0x0001 003 : (Channel Adapter portguid GUID: 'DESCRIPTION')       0x0001 : 003  : 02   : yes
 * 9 lids dumped                                                     0x0002 : UNREACHABLE
 * </pre>
 */
final class TableParser {
    private final TextInput input;
    private final DumpedTables tables;
    private @Nullable Table current;
    private int lastLid;
    private int headings;
    private boolean afterUnreadableLine;
    private boolean awaitsCount;
    private boolean inMulticastTable;

    private TableParser(TextInput input, DumpedTables tables) {
        this.input = input;
        this.tables = tables;
    }

    /** Adds the file's tables. It must have at least one. */
    static void read(TextInput input, DumpedTables tables) {
        TableParser parser = new TableParser(input, tables);
        while (input.next()) {
            try {
                parser.readLine(input.cursor());
            } catch (UnreadableLineException e) {
                parser.readOtherLine();
            }
        }
        if (parser.headings == 0) {
            throw InputException.at(
                    input.name(),
                    1,
                    "the file holds no unicast tables; give opensm-lfts.dump, a .fdbs file,"
                            + " or the output of dump_fts or ibroute");
        }
        if (parser.awaitsCount) {
            input.noteCutOff(input.lineNumber());
        }
    }

    private void readLine(LineCursor line) {
        if (line.take('#')) {
            return;
        }
        if (line.take("0x")) {
            if (!inMulticastTable) {
                readEntry(line);
            }
        } else if (line.take("Unicast lids")) {
            readHeading(line, " guid 0x");
            awaitsCount = true;
        } else if (line.take("Multicast mlids")) {
            current = null;
            inMulticastTable = true;
            input.notices().add("multicast-tables", input.place(), "skipped the multicast tables");
        } else if (line.skipPast("dump_ucast_routes:")) {
            readHeading(line, "Switch 0x");
        } else if (line.atDigit() && line.skipPast("lids dumped")) {
            current = null;
            awaitsCount = false;
            inMulticastTable = false;
        } else {
            LineCursor.require(inMulticastTable || line.atEnd() || isColumnTitle(line));
        }
    }

    private static boolean isColumnTitle(LineCursor line) {
        return line.take("Lid") || line.take("LID") || line.take("Port") || line.take("PLFT_NUM: 0");
    }

    private void readHeading(LineCursor line, String beforeGuid) {
        current = null;
        LineCursor.require(line.skipPast(beforeGuid));
        long guid = line.hex();
        String description = line.take("('") ? line.upToLast("')") : line.take('(') ? line.upToLast(")") : "";
        if (tables.bySwitchGuid.size() > Lids.MAX_UNICAST) {
            throw input.error("there are tables for more than the " + Lids.MAX_UNICAST + " switches of a subnet");
        }
        current = new Table(guid, description, input.place());
        if (tables.bySwitchGuid.put(guid, current) != null) {
            String problem = "kept the last table of each switch that has several, as OpenSM does";
            input.notices().add("repeated-table", input.place(), problem, Guids.format(guid));
        }
        headings++;
        lastLid = 0;
        inMulticastTable = false;
    }

    private void readEntry(LineCursor line) {
        int lid = line.hex(Lids.MAX_UNICAST);
        if (afterUnreadableLine && lid <= lastLid) {
            // That line was the heading of another table.
            current = null;
        }
        Table table = current;
        if (table == null) {
            throw new UnreadableLineException();
        }
        line.take(':');
        int port = line.take("UNREACHABLE") ? ForwardingTables.NO_ROUTE : line.decimal(ForwardingTables.NO_ROUTE);
        // All tables name the same ports, so most of the text need not be read.
        if (tables.destinations[lid] == null && line.skipPast(" portguid ")) {
            long guid = line.hex();
            tables.destinations[lid] = new Destination(guid, line.take(": '") ? line.upToLast("'") : "");
        }
        if (lid != Lids.NONE) {
            table.set(lid, port);
        }
        lastLid = lid;
        afterUnreadableLine = false;
    }

    private void readOtherLine() {
        String line = input.line();
        if (OtherLines.isHarmless(line)) {
            return;
        }
        afterUnreadableLine = true;
        if (OtherLines.isFailure(line)) {
            awaitsCount = false;
            String problem = "the tool that read the tables reported errors, so entries may be missing";
            input.notices().add("incomplete-tables", input.place(), problem, input.place());
        } else {
            OtherLines.noteUnreadable(input);
        }
    }
}
