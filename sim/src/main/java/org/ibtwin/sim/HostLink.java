package org.ibtwin.sim;

import org.ibtwin.fabric.InputException;

/**
 * A fast link between the ranks of one host, such as NVLink.
 *
 * @param gbps what each rank can send over it, and receive at the same time
 */
public record HostLink(double gbps, long latencyPs) {
    public HostLink {
        if (!(gbps >= 1 && gbps <= 1e6) || latencyPs < 0 || latencyPs > 1_000_000_000_000L) {
            throw new InputException("the link inside a host has 1 to 1,000,000 Gb/s, and a latency of 0 to 1 s");
        }
    }

    public long serialisationPs(long bytes) {
        return Math.round(bytes * 8e3 / gbps);
    }
}
