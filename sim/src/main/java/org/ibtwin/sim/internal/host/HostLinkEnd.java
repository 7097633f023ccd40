package org.ibtwin.sim.internal.host;

import java.util.OptionalLong;
import org.ibtwin.sim.HostLink;

/** One port's end of the link inside its host, for all jobs. */
public final class HostLinkEnd {
    final SharedDirection sending = new SharedDirection();
    final SharedDirection receiving = new SharedDirection();

    /** Returns when a message for another end is in memory there, if both can book it. Otherwise it needs {@link Copies}. */
    public OptionalLong tryToBook(HostLink link, long nowPs, long bytes, HostLinkEnd far) {
        long copyPs = link.serialisationPs(bytes);
        if (!sending.canBook(nowPs, copyPs) || !far.receiving.canBook(nowPs, copyPs)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(
                Math.max(sending.book(nowPs, copyPs), far.receiving.book(nowPs, copyPs)) + link.latencyPs());
    }
}
