package org.ibtwin.sim.internal.flow;

/** Hears of each new rate of a {@link Flow} or a {@link Claim}. */
@FunctionalInterface
interface RateListener {
    void setRate(double rate);
}
