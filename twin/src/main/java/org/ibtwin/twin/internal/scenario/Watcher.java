package org.ibtwin.twin.internal.scenario;

import org.ibtwin.fabric.Port;

/** Looks on while all workloads of a scenario run together. */
public interface Watcher {
    /** Is called before anything happens, with the port of the first rank. */
    default void onStart(Testbed testbed, Port firstRank) {}

    /** Is called before each slice, from time 0 on. */
    default void onSlice(Testbed testbed) {}

    default void onEnd(Testbed testbed) {}
}
