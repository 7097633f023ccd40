package org.ibtwin.wire.internal;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The port by which an SMP leaves each node on its way, and the header fields that carry it. Immutable. */
public final class DirectedRoute {
    public static final int MAX_HOPS = 63;

    /** The route to the sender's own node. */
    public static final DirectedRoute LOCAL = new DirectedRoute(new byte[0]);

    // These are fields of Mad.whole().
    public static final Field RETURNING = new Field(32, 1);
    public static final Field HOP_POINTER = new Field(48, 8);
    public static final Field HOP_COUNT = new Field(56, 8);

    /** The sender's LID if the way starts with a LID-routed part, and otherwise the permissive LID. */
    public static final Field SOURCE_LID = new Field(256, 16);

    /** The receiver's LID if the way ends with a LID-routed part, and otherwise the permissive LID. */
    public static final Field DESTINATION_LID = new Field(272, 16);

    /** The output port of each hop, indexed from 1. */
    public static final Field INITIAL_PATH = new Field(1024, 8);

    /** The arrival port of each hop, indexed from 1. */
    public static final Field RETURN_PATH = new Field(1536, 8);

    private final byte[] ports;

    private DirectedRoute(byte[] ports) {
        this.ports = ports;
    }

    public static DirectedRoute of(int... ports) {
        DirectedRoute route = LOCAL;
        for (int port : ports) {
            route = route.then(port);
        }
        return route;
    }

    /** Returns the route that leads from the receiver of a directed request back to its sender. */
    public static DirectedRoute backFrom(Mad request) {
        int hops = Math.min(request.whole().get(HOP_COUNT), MAX_HOPS);
        return of(IntStream.range(0, hops)
                .map(hop -> request.whole().get(RETURN_PATH.at(hops - hop)))
                .toArray());
    }

    /** Returns this route with one more hop. It must have fewer than {@link #MAX_HOPS}. */
    public DirectedRoute then(int port) {
        if (ports.length == MAX_HOPS) {
            throw new IllegalStateException("a directed route has at most " + MAX_HOPS + " hops");
        }
        byte[] longer = Arrays.copyOf(ports, ports.length + 1);
        longer[ports.length] = (byte) port;
        return new DirectedRoute(longer);
    }

    public int hops() {
        return ports.length;
    }

    /** Returns the output port of a hop, counted from 1 as on the wire. */
    public int port(int hop) {
        return ports[hop - 1] & 0xFF;
    }

    /** Sends an SMP along this route, with no LID-routed part, and returns it. */
    public Mad writeTo(Mad mad) {
        Struct header = mad.whole()
                .set(HOP_POINTER, 0)
                .set(HOP_COUNT, ports.length)
                .set(SOURCE_LID, Datagram.PERMISSIVE_LID)
                .set(DESTINATION_LID, Datagram.PERMISSIVE_LID);
        for (int hop = 1; hop <= ports.length; hop++) {
            header.set(INITIAL_PATH.at(hop), port(hop));
        }
        return mad;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DirectedRoute route && Arrays.equals(ports, route.ports);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(ports);
    }

    /** Returns the route as {@code smpquery -D} takes it, such as {@code 0,1,17}. */
    @Override
    public String toString() {
        return IntStream.rangeClosed(1, hops())
                .mapToObj(hop -> "," + port(hop))
                .collect(Collectors.joining("", "0", ""));
    }
}
