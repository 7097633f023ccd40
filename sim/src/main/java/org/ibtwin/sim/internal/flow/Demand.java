package org.ibtwin.sim.internal.flow;

/**
 * What jets bring to a {@link LinkQueue}.
 *
 * <p>When all of a sender's branches are full, it runs ahead into its switch's buffer. The switch spreads that evenly by
 * bytes, so a slow branch backs up with more than its part.
 *
 * @param offeredRate what they would put in if there were room
 * @param servedRate what they get of the full link
 */
record Demand(double offeredRate, double servedRate, double backUpRate, double mostBackUpBytes) {
    static final Demand NONE = new Demand(0, 0, 0, 0);

    Demand plus(Demand other) {
        return new Demand(
                offeredRate + other.offeredRate,
                servedRate + other.servedRate,
                backUpRate + other.backUpRate,
                mostBackUpBytes + other.mostBackUpBytes);
    }
}
