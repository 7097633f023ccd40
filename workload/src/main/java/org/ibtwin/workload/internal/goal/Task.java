package org.ibtwin.workload.internal.goal;

/**
 * One send, receive or computation of a rank.
 *
 * @param amount bytes, or the picoseconds of a computation
 * @param cpu tasks on one CPU cannot start while it computes
 * @param line where the trace has it
 */
public record Task(Kind kind, long amount, int peer, long tag, int cpu, int line) {
    /** As the peer or the tag of a receive, this matches all. */
    public static final int ANY = -1;

    /** In the order in which they start, if they can at the same moment. */
    public enum Kind {
        SEND,
        RECEIVE,
        COMPUTE
    }
}
