package org.ibtwin.sim.internal.flow;

/**
 * One of the ports by which a switch avoids a slow one, and its part in a {@link Pile} that lies behind them all.
 *
 * <p>An earlier switch knows nothing of the slow port, so it sends this switch its full share. These ports then each get
 * more than those of other switches, but no more turns at the full link, and the pile drifts over to them.
 *
 * @param slowShare that of the slow branch, which holds none of the pile
 * @param evenShare its part of a pile that lies evenly on all ways
 * @param driftShare what it gains of each byte that the slow port turns away
 * @param mostShare its part when all has drifted
 * @param excessLoad by what share it is sent more than its fair load, if the slow port turns all away
 */
record Bypass(double slowShare, double evenShare, double driftShare, double mostShare, double excessLoad) {
    static Bypass of(Branch branch, int turnIndex) {
        double reaching = 1;
        for (Branch.Turn earlier : branch.turns().subList(0, turnIndex)) {
            reaching *= earlier.share();
        }
        double slow = branch.share();
        double taken = branch.turns().get(turnIndex).share();
        double even = slow / (1 - reaching * taken);
        return new Bypass(
                slow,
                even,
                even / slow * taken * (1 - reaching),
                slow / reaching,
                taken * (1 - reaching) / (1 - taken));
    }

    /** Returns how a pile drifts to it while the slow port turns away so much. A packet stays on each way. */
    Demand.Pressure drift(double pileBytes, int packetBytes, double turnedAwayRate) {
        double looseBytes = Math.max(0, pileBytes - packetBytes / evenShare);
        return new Demand.Pressure(driftShare * turnedAwayRate, Math.max(0, mostShare - evenShare) * looseBytes);
    }
}
