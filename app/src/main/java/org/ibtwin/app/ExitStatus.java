package org.ibtwin.app;

/** How a run ends: in one of these ways, or as the program did that it ran for the user. */
record ExitStatus(int code) {
    static final ExitStatus SUCCESS = new ExitStatus(0);

    /** The command worked, and its answer is bad news. */
    static final ExitStatus BAD_NEWS = new ExitStatus(1);

    static final ExitStatus BAD_INPUT = new ExitStatus(2);
    static final ExitStatus BUG = new ExitStatus(70);

    /** What a shell shows after Ctrl-C. */
    static final ExitStatus STOPPED = new ExitStatus(130);

    /** The reader went away. This is what a shell shows for a program that SIGPIPE ended. */
    static final ExitStatus CLOSED_PIPE = new ExitStatus(141);
}
