package org.ibtwin.formats;

import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.UnreadableLineException;

/** Turns the lines of one format into the nodes and cables of a {@link FabricDraft}. */
interface FabricParser {
    /**
     * Reads a line that is neither blank nor a comment.
     *
     * @throws UnreadableLineException before the line has changed the draft
     */
    void read(LineCursor line);

    /** Learns that the current line was unreadable. */
    default void skipLine() {}

    /** Adds what had to wait for the end of the file, and tells which format it was. */
    FabricFormat finish();
}
