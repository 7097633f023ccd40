package org.ibtwin.formats;

import org.ibtwin.fabric.Node;
import org.ibtwin.formats.internal.LineCursor;

/**
 * What one line says about one port.
 *
 * @param guid the port GUID, or 0
 * @param lid the base LID, or {@link #NO_LID}
 * @param description that of the node, or ""
 */
record CableEnd(int port, long guid, int lid, int lmc, String label, String description) {
    static final int NO_LID = -1;

    /** Dumps hold whatever a port has, valid or not. */
    static final int MAX_LID = 0xFFFF;

    CableEnd {
        LineCursor.require(port >= 1 && port <= Node.MAX_PORTS);
    }

    CableEnd describedAs(String text) {
        return new CableEnd(port, guid, lid, lmc, label, text);
    }
}
