package org.ibtwin.sim.internal.engine;

/**
 * A step in the failure or the recovery of the traffic from one rank to another.
 *
 * @param timePs by the network's clock, not the job's
 * @param sincePs when the stall began that it ends, or else its own time
 */
public record PathEvent(long timePs, Kind kind, int sourceRank, int destinationRank, long sincePs) {
    public enum Kind {
        /** An ACK was overdue, for the first time since there was progress. */
        TIMED_OUT,
        /** A path missed its heartbeats, or ran out of retries while another worked. */
        PATH_DOWN,
        MIGRATED,
        SWITCHED_OVER,
        /** New data was acknowledged again, after a timeout or a switch-over. */
        RESUMED,
        /** A NAK has ended a long stall. A stray bit error or a late packet can cause one too. */
        MENDED,
        REARMED,
        PATH_UP,
        /** The retries ran out, and messages were lost. */
        FAILED,
        /** The receiver refused a write to memory that the key does not open. */
        REFUSED,
        /** The sum of an in-switch reduction did not come. Source and destination are the rank that waited for it. */
        MISSED_SUM
    }

    public PathEvent(long timePs, Kind kind, int sourceRank, int destinationRank) {
        this(timePs, kind, sourceRank, destinationRank, timePs);
    }
}
