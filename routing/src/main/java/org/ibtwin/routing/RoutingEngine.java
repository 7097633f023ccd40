package org.ibtwin.routing;

import java.util.Locale;

/** A way to compute forwarding tables. */
public enum RoutingEngine {
    /** Balanced by link rate, and free of credit loops on any fabric, with no root list. */
    AUTO,

    /** Shortest paths, balanced by each switch alone, as in OpenSM's default engine. It can form credit loops. */
    MINHOP,

    /** As {@link #MINHOP}, on paths that go up towards the roots and then down. Some switches may not reach others. */
    UPDN,

    /** Up and then down, so that shifts on a whole fat tree are free of congestion. Some switches may not reach others. */
    FTREE;

    /** Returns the name that users write, such as {@code auto}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
