package org.ibtwin.workload;

/** One process of a job and its adapter port, as its {@link RankProgram} sees them. The engine implements this. */
public interface Rank {
    /** How long a {@link #signal} takes. Without some delay, hosts could not be simulated in parallel. */
    long SIGNAL_DELAY_PS = 250_000;

    /** Tags are 0 to this. */
    int MAX_TAG = (1 << 28) - 1;

    /** No timer can be set beyond this time, which is about 11 days. */
    long MAX_TIME_PS = 1_000_000_000_000_000_000L;

    int index();

    long nowPs();

    /** Returns the payload rate of this rank's link when it sends messages of this size back to back. */
    double payloadGbps(long messageBytes);

    /** Returns how many links this rank can send on at once. */
    default int activeLinks() {
        return 1;
    }

    /**
     * Returns about how long a message of this size and its ACK take across an idle three-level tree, besides the time
     * on the wire, if all hosts and cables are like this rank's. It is 0 where that is not known.
     */
    default long roundTripPs(long messageBytes) {
        return 0;
    }

    /** Posts a message to another rank. Messages to one rank arrive in order; those to different ranks interleave. */
    void send(int destination, long bytes, int tag);

    /**
     * Posts a message on a service level from 0 to 15, and not on that of its route. Each level keeps its own order. Ports
     * have 8 lanes, so the levels above 7 are lost unless the settings have QoS tables.
     */
    void send(int destination, long bytes, int tag, int serviceLevel);

    /**
     * Posts a message on one of several connections to a rank, which are numbered from 0, the one of {@link #send}. Each
     * keeps its own order and takes its own turns on the link, as a queue pair does.
     */
    void sendOn(int connection, int destination, long bytes, int tag);

    /**
     * Takes part in an AllReduce that the switches do. All ranks of its {@linkplain Workload#reductionGroups group} must call
     * this, with the same sizes in the same order.
     */
    void reduce(long bytes, int tag);

    /** Has {@link RankProgram#onWake} called at a time from now to {@link #MAX_TIME_PS}. */
    void wakeAt(long timePs, int tag);

    /** Has another rank's {@link RankProgram#onWake} called after {@link #SIGNAL_DELAY_PS}. It takes no bandwidth. */
    void signal(int rank, int tag);
}
