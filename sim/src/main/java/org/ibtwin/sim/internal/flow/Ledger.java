package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.List;

/** The paths whose traffic has yet to reach the counters of their ports. A path often carries many messages in a row. */
final class Ledger {
    /** Bounds how many paths that nobody uses any more are kept alive. */
    private static final int MOST_OPEN = 4096;

    private final List<Path> open = new ArrayList<>();

    /** Notes a path that has traffic to pass on, and had none. */
    void open(Path path) {
        if (open.size() == MOST_OPEN) {
            flush();
        }
        open.add(path);
    }

    void flush() {
        open.forEach(Path::moveCounters);
        open.clear();
    }
}
