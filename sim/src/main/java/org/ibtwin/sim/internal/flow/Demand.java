package org.ibtwin.sim.internal.flow;

/**
 * What jets bring to a {@link LinkQueue}.
 *
 * @param offeredRate their even shares of their flows' rates
 * @param sentRate what they would put in if there were room, which differs where senders have a {@link Pile}
 * @param burstRate what they offer while their senders, who know nothing of fair shares, fill their own links
 * @param atSenders builds up once all of a sender's branches are full
 * @param atFork builds up before a later switch that is offered more than all its ports can carry
 * @param piles build up behind the switch, before full links that all its ports lead to
 */
record Demand(
        double offeredRate, double sentRate, double burstRate, Pressure atSenders, Pressure atFork, Pile.Sight piles) {
    static final Demand NONE = new Demand(0, 0, 0, Pressure.NONE, Pressure.NONE, Pile.Sight.NONE);

    /** How fast the queue's room grows for one cause, or shrinks if the rate is negative, and up to what. */
    record Pressure(double rate, double mostBytes) {
        static final Pressure NONE = new Pressure(0, 0);

        Pressure plus(Pressure other) {
            return new Pressure(rate + other.rate, mostBytes + other.mostBytes);
        }

        /** Returns the room that is gained, after some more time. */
        double after(double bytes, double passedPs) {
            return Math.clamp(bytes + rate * passedPs, 0, mostBytes);
        }
    }

    Demand plus(Demand other) {
        return new Demand(
                offeredRate + other.offeredRate,
                sentRate + other.sentRate,
                burstRate + other.burstRate,
                atSenders.plus(other.atSenders),
                atFork.plus(other.atFork),
                piles.plus(other.piles));
    }
}
