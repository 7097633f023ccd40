package org.ibtwin.sim.internal.flow;

import java.util.Collection;

/**
 * What jets bring to a {@link LinkQueue}.
 *
 * @param offeredRate their even shares of their flows' rates
 * @param sentRate what they would put in if there were room, which differs where senders have a {@link Pile}
 * @param burstRate what they offer while their senders, who know nothing of fair shares, fill their own links
 * @param lead builds up once all of a sender's branches are full
 * @param atFork builds up before a later switch that is offered more than all its ports can carry
 * @param piles build up behind the switch, before full links that all its ports lead to
 */
record Demand(double offeredRate, double sentRate, double burstRate, Pressure lead, Pressure atFork, Pile.Sight piles) {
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

    /** Adds up those of a switch's inputs. These are served in turn, so nothing backs up on one that wants less than its turn. */
    static Demand ofInputs(Collection<Demand> inputs) {
        double turnRate = 0;
        for (Demand input : inputs) {
            turnRate += input.offeredRate / inputs.size();
        }
        Demand total = NONE;
        for (Demand input : inputs) {
            total = total.plus(input.burstRate > turnRate ? input : input.leadingElsewhere());
        }
        return total;
    }

    Demand plus(Demand other) {
        return new Demand(
                offeredRate + other.offeredRate,
                sentRate + other.sentRate,
                burstRate + other.burstRate,
                lead.plus(other.lead),
                atFork.plus(other.atFork),
                piles.plus(other.piles));
    }

    /** What it takes beyond its fair share backs up on the other inputs. */
    private Demand leadingElsewhere() {
        return new Demand(offeredRate, sentRate, burstRate, new Pressure(lead.rate, 0), atFork, piles);
    }
}
