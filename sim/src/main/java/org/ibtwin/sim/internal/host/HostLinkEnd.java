package org.ibtwin.sim.internal.host;

/** One port's end of the link inside its host, for all jobs. */
public final class HostLinkEnd {
    final SharedDirection sending = new SharedDirection();
    final SharedDirection receiving = new SharedDirection();
}
