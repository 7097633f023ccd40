package org.ibtwin.workload.internal;

/**
 * One message of a {@link ConnectionMatrix}. Triggers are given by their index there, or as {@link #NO_TRIGGER}.
 *
 * @param connection those of one pair of ranks go one after another if this is the same
 * @param startPs counts only without a start trigger
 */
public record Flow(
        int source,
        int destination,
        int connection,
        long bytes,
        long startPs,
        int startTrigger,
        int sentTrigger,
        int receivedTrigger) {
    public static final int NO_TRIGGER = -1;

    /** A flow that starts at a fixed time, on the first connection, and fires nothing. */
    public static Flow at(long startPs, int source, int destination, long bytes) {
        return new Flow(source, destination, 0, bytes, startPs, NO_TRIGGER, NO_TRIGGER, NO_TRIGGER);
    }
}
