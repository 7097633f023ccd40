package org.ibtwin.fabric.internal.observed;

import java.util.List;
import java.util.OptionalDouble;

/**
 * A measurement between hosts, or a transfer that failed.
 *
 * @param ends sender and receiver, or all members of a collective, as far as the file names them. One that gives only
 *     a host's name or address stands for any port of that host.
 * @param test such as {@code ib_write_lat} or {@code all_reduce}
 * @param bytes the size of a message, or 0 if unknown
 * @param gbps for a collective, its bus bandwidth
 * @param failure why the transfer failed, or "" if it did not
 */
public record PathReading(
        List<PortRef> ends, String test, long bytes, OptionalDouble latencyUs, OptionalDouble gbps, String failure) {
    public PathReading {
        ends = List.copyOf(ends);
    }

    public static PathReading failed(List<PortRef> ends, String test, String failure) {
        return new PathReading(ends, test, 0, OptionalDouble.empty(), OptionalDouble.empty(), failure);
    }

    public boolean hasFailed() {
        return !failure.isEmpty();
    }
}
