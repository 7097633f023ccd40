package org.ibtwin.sim.internal.flow;

/** The {@link Pile}s before all links of one switch. They come by the same inputs, and so share the buffers there. */
final class Crowd {
    private double bytes;

    void changeBy(double change) {
        bytes += change;
    }

    /** Returns the share of the buffers that one of its piles gets, if together they overflow. */
    double shareOf(double pileBytes) {
        return pileBytes < bytes ? pileBytes / bytes : 1;
    }
}
