package org.ibtwin.formats.internal;

/** A line is not what a parser expected. It costs only that line, and is frequent enough to go without a trace. */
public final class UnreadableLineException extends RuntimeException {
    public UnreadableLineException() {
        super(null, null, false, false);
    }
}
