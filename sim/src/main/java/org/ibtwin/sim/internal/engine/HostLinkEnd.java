package org.ibtwin.sim.internal.engine;

import org.ibtwin.sim.HostLink;

/** One port's end of the link inside its host, for all jobs. It sends one message at a time, and receives one at a time. */
public final class HostLinkEnd {
    private long sendingUntilPs;
    private long receivingUntilPs;

    /** Takes a message for another end, and returns when it is in memory there. */
    public long copiedPs(HostLink link, long nowPs, long bytes, HostLinkEnd far) {
        long copyPs = link.serialisationPs(bytes);
        sendingUntilPs = Math.max(nowPs, sendingUntilPs) + copyPs;
        // The receiver's time is booked when the message is posted, so a backlog at one sender must not hold it.
        far.receivingUntilPs = Math.max(nowPs, far.receivingUntilPs) + copyPs;
        return Math.max(sendingUntilPs, far.receivingUntilPs) + link.latencyPs();
    }
}
