package org.ibtwin.sim.internal.flow;

/**
 * The {@link Pile}s before all links of one switch, each at its peak. They come by the same inputs, and so share the buffers
 * there. Those of all jobs count, since most jobs share a lane.
 */
final class Crowd {
    private double peakBytes;

    void changeBy(double change) {
        peakBytes += change;
    }

    /** Returns the share of the buffers that one of its piles gets, if together they overflow. */
    double shareOf(double pileBytes) {
        return pileBytes < peakBytes ? pileBytes / peakBytes : 1;
    }
}
