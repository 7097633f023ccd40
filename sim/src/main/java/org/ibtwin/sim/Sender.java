package org.ibtwin.sim;

import org.ibtwin.fabric.Port;

/**
 * What one rank got through.
 *
 * @param deliveredBytes the payload of its messages that arrived whole
 * @param activePs from its first post to the last of those arrivals
 */
public record Sender(int rank, Port port, long deliveredBytes, long activePs) {
    public double gbps() {
        return activePs == 0 ? 0 : deliveredBytes * 8e3 / activePs;
    }
}
