package org.ibtwin.wire.internal;

/**
 * A MAD with its addresses. A sender may leave its own LID 0, and its port fills it in.
 *
 * <p>Queue pair 0 carries subnet management, and queue pair 1 every other class.
 */
public record Datagram(int sourceLid, int destinationLid, int sourceQp, int destinationQp, Mad mad) {
    /** The LID that any port accepts, as used along a directed route. */
    public static final int PERMISSIVE_LID = 0xFFFF;

    /** Addresses a MAD to a LID, on the queue pair of its class. */
    public static Datagram to(int destinationLid, Mad mad) {
        int qp = mad.isSmp() ? 0 : 1;
        return new Datagram(destinationLid == PERMISSIVE_LID ? PERMISSIVE_LID : 0, destinationLid, qp, qp, mad);
    }

    /** Addresses an SMP of the directed class along a route. */
    public static Datagram along(DirectedRoute route, Mad mad) {
        return to(PERMISSIVE_LID, route.writeTo(mad));
    }

    /** Puts another MAD under the same addresses. */
    public Datagram with(Mad other) {
        return new Datagram(sourceLid, destinationLid, sourceQp, destinationQp, other);
    }

    /** Addresses an answer to the sender of this datagram. */
    public Datagram reply(Mad response) {
        return new Datagram(
                /* sourceLid= */ destinationLid,
                /* destinationLid= */ sourceLid,
                /* sourceQp= */ destinationQp,
                /* destinationQp= */ sourceQp,
                response);
    }
}
