package org.ibtwin.formats;

import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.jspecify.annotations.Nullable;

/** What the lines so far have said about a port. */
final class DraftPort {
    final DraftNode node;
    final int number;
    long guid;
    int lid = CableEnd.NO_LID;
    int lmc;
    String label = "";

    @Nullable
    DraftPort peer;

    @Nullable
    LinkRate rate;

    /** The first line that gave the port a cable, or said that it has none. */
    int cablingLine;

    /** Whether the port has a line of its own, beside that of its peer. */
    boolean listed;

    DraftPort(DraftNode node, int number) {
        this.node = node;
        this.number = number;
    }

    /** Returns the port that holds this one's GUID and LID. */
    DraftPort address() {
        return node.isSwitch() ? node.port(0) : this;
    }

    boolean leadsTo(DraftPort other) {
        return other.equals(peer);
    }

    void copyTo(NodeBuilder builder) {
        if (guid != 0) {
            builder.portGuid(number, guid);
        }
        if (lid != CableEnd.NO_LID) {
            builder.lid(number, lid, lmc);
        }
        builder.label(number, label);
    }

    @Override
    public String toString() {
        return "port " + number + " of " + node;
    }
}
