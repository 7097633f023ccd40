package org.ibtwin.sim.internal.engine;

/**
 * An event is one {@code long}: from the top, its time within its window, its kind, a port or an actor of its unit, and an
 * argument. Sorting events as numbers therefore breaks ties by kind and port, and never by who scheduled them first.
 * That is what makes a run the same on any number of threads. The one argument that depends on the threads is a packet's
 * handle, and no port has two packet events of one kind at one time.
 */
final class Events {
    /** Buffer space has come free at the far end. The argument is {@link #credit}. */
    static final int CREDIT = 0;

    /** Enough of a packet has come in to act on it. The argument is the packet. */
    static final int ARRIVAL = 1;

    /** A packet from a slower link can start on a faster one without running dry. The argument is the packet. */
    static final int CAUGHT_UP = 2;

    /** A packet that has no one way on has come in whole. The argument is the packet. */
    static final int STORED = 3;

    /** The port has sent its last bit, and more is waiting. */
    static final int PORT_FREE = 4;

    /** A packet may have been at the head of its queue for too long. */
    static final int LIFETIME = 5;

    /** The earliest pause of an adapter's sources is over. */
    static final int RESUME = 6;

    /** The oldest posted message has reached the adapter. From this kind on, an event is for an {@link Actor}. */
    static final int POSTED = 7;

    /** The oldest message that has come in is in memory. */
    static final int RECEIVED = 8;

    /** The oldest acknowledged message is reported to its sender. */
    static final int SENT = 9;

    /** A rank learns that a message is lost. The argument is its tag. */
    static final int FAILED = 10;

    /** A message may have crossed the link inside a host. The argument tells on which connection. */
    static final int COPIED = 11;

    // The two ends of an in-switch reduction.
    static final int CONTRIBUTED = 12;
    static final int REDUCED = 13;

    /** The argument is a {@link QueuePair.Event}. */
    static final int NOTICED = 14;

    /** The receiver has answered MPI's request to send, or the request is lost. */
    static final int ANSWERED = 15;

    /** A timer or a signal of the workload. The argument is its tag. */
    static final int WAKE = 16;

    /** An ACK may be overdue, or a heartbeat due. */
    static final int TIMER = 17;

    private static final int ARGUMENT_BITS = 28;
    private static final int PORT_BITS = 12;
    private static final int KIND_BITS = 5;
    private static final int LANE_BITS = 4;
    private static final int KIND_SHIFT = ARGUMENT_BITS + PORT_BITS;
    private static final int OFFSET_SHIFT = KIND_SHIFT + KIND_BITS;

    static final int OFFSET_BITS = Long.SIZE - 1 - OFFSET_SHIFT;
    static final int MAX_PORTS = 1 << PORT_BITS;

    private Events() {}

    static long of(int kind, int port, int argument) {
        return (long) kind << KIND_SHIFT | (long) port << ARGUMENT_BITS | argument;
    }

    static long withOffset(long event, long offsetPs) {
        return offsetPs << OFFSET_SHIFT | event;
    }

    static int offsetPs(long event) {
        return (int) (event >>> OFFSET_SHIFT);
    }

    static int kind(long event) {
        return (int) (event >>> KIND_SHIFT) & ((1 << KIND_BITS) - 1);
    }

    static int port(long event) {
        return (int) (event >>> ARGUMENT_BITS) & (MAX_PORTS - 1);
    }

    static int argument(long event) {
        return (int) event & ((1 << ARGUMENT_BITS) - 1);
    }

    static int oneIfArrival(long event) {
        return ((kind(event) ^ ARRIVAL) - 1) >>> (Integer.SIZE - 1);
    }

    static int credit(int lane, int blocks) {
        return blocks << LANE_BITS | lane;
    }

    static int creditLane(int credit) {
        return credit & ((1 << LANE_BITS) - 1);
    }

    static int creditBlocks(int credit) {
        return credit >>> LANE_BITS;
    }
}
