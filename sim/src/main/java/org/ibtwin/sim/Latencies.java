package org.ibtwin.sim;

/** A distribution of latencies. Percentiles are within 0.1%; all is 0 if nothing was measured. */
public record Latencies(long minPs, long p50Ps, long p90Ps, long p99Ps, long p999Ps, long maxPs) {}
