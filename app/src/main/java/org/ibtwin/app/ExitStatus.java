package org.ibtwin.app;

/** How a run ends. */
enum ExitStatus {
    SUCCESS(0),
    /** The command worked, and its answer is bad news. */
    BAD_NEWS(1),
    BAD_INPUT(2),
    BUG(70),
    /** The reader went away. This is what a shell shows for a program that SIGPIPE ended. */
    CLOSED_PIPE(141);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }
}
