package org.ibtwin.formats;

import java.io.IOException;
import java.io.Writer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.formats.internal.Guid2Lid;

/** Writes the {@code guid2lid} file of OpenSM's cache folder, which makes it give each port the LIDs that it has here. */
public final class Guid2LidWriter {
    private Guid2LidWriter() {}

    /** Writes and flushes. Ports with no known GUID or no valid LID are left for OpenSM to number. */
    public static void write(Fabric fabric, Writer out) throws IOException {
        for (Port port : fabric.endPorts()) {
            if (port.guid() != 0 && Lids.isValid(port.lid(), port.lmc())) {
                int lastLid = port.lid() + port.lidCount() - 1;
                out.write(Guid2Lid.entry(port.guid(), port.lid(), lastLid));
            }
        }
        out.flush();
    }
}
