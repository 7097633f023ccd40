package org.ibtwin.formats;

import java.io.IOException;
import java.io.Writer;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;

/** Writes a row for each cable, with the names, ports and node GUIDs of its ends. */
public final class CableCsvWriter {
    private static final String HEADER = "from_node,from_port,to_node,to_port,rate,from_guid,to_guid";

    /** Where a spreadsheet would start a formula. In many locales it starts a new cell at each semicolon. */
    private static final Pattern BEFORE_FORMULA = Pattern.compile("(?<=^|;)(?=[\\s'\"]*[-=+@])");

    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"]");

    private CableCsvWriter() {}

    /** Writes and flushes. A name that a spreadsheet would run as a formula gets an apostrophe in front. */
    public static void write(Fabric fabric, Writer out) throws IOException {
        out.write(HEADER + "\n");
        for (Link link : fabric.links()) {
            String row = String.join(
                    ",",
                    end(link.a()),
                    end(link.b()),
                    link.rate().toString(),
                    Guids.format(link.a().node().guid()),
                    Guids.format(link.b().node().guid()));
            out.write(row + "\n");
        }
        out.flush();
    }

    private static String end(Port port) {
        String name = BEFORE_FORMULA
                .matcher(Descriptions.printable(port.node().name()))
                .replaceAll("'");
        String cell = NEEDS_QUOTES.matcher(name).find() ? "\"" + name.replace("\"", "\"\"") + "\"" : name;
        return cell + "," + port.number();
    }
}
