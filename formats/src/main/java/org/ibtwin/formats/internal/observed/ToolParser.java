package org.ibtwin.formats.internal.observed;

/** Reads the output of one tool, among that of others. */
interface ToolParser {
    /**
     * Takes a line that is its own, stripped and not empty. Outside its tool's output, only a line that starts such
     * output is.
     *
     * @throws UnreadableLineException if the line is its own, but damaged
     */
    boolean read(String line);

    /** Learns that its tool's output has ended, for now. */
    default void end() {}

    /** Tells whether its tool's output is a log, in which a line that nobody knows is no fault. */
    default boolean isLog() {
        return false;
    }
}
