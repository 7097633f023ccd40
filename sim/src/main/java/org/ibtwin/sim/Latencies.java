package org.ibtwin.sim;

import java.util.List;

/**
 * A distribution of latencies. Percentiles are within 0.1%; all is 0 if nothing was measured.
 *
 * @param percentilesPs each whole one from 0 to 100, or none if nothing was measured
 */
public record Latencies(
        long minPs, long p50Ps, long p90Ps, long p99Ps, long p999Ps, long maxPs, List<Long> percentilesPs) {
    public Latencies {
        percentilesPs = List.copyOf(percentilesPs);
    }
}
