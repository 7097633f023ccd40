package org.ibtwin.sim.internal.flow;

/**
 * Where some of a path's traffic ends.
 *
 * @param at the port that counts it
 * @param share of all that is sent
 */
record Loss(Pipe at, Cause cause, double share) {
    enum Cause {
        /** It came in, and had no route, went round a loop, or was for another adapter. */
        REJECTED,
        /** It should have left, but the port was down or had no lane for it. */
        DISCARDED,
        /** It was on the cable when that went down. */
        CUT_OFF,
        FILTERED_IN,
        FILTERED_OUT,
        /** The adapter is not in its partition, which no performance counter shows. */
        BAD_KEY
    }
}
