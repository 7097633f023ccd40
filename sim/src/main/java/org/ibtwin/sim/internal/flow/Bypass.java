package org.ibtwin.sim.internal.flow;

/**
 * One of the ports by which a switch avoids a slow one, and its part in a {@link Pile} that lies behind them all.
 *
 * <p>An earlier switch knows nothing of the slow port, so it sends this switch its full share. These ports then each get
 * more than those of other switches, but no more turns at the full link, and the pile drifts over to them.
 *
 * @param slowShare that of the slow branch, which holds none of the pile
 * @param reachingShare what comes to the switch of the whole flow
 * @param takenShare what the slow port gets of that
 */
record Bypass(double slowShare, double reachingShare, double takenShare) {
    static Bypass of(Branch branch, int turnIndex) {
        double reachingShare = 1;
        for (Branch.Turn earlier : branch.turns().subList(0, turnIndex)) {
            reachingShare *= earlier.share();
        }
        return new Bypass(
                branch.share(), reachingShare, branch.turns().get(turnIndex).share());
    }

    /** Returns its part of a pile that lies evenly on all ways. */
    double evenShare() {
        return slowShare / (1 - reachingShare * takenShare);
    }

    /** Returns by what share it is sent more than its fair load, if the slow port turns all away. */
    double excessLoad() {
        return takenShare * (1 - reachingShare) / (1 - takenShare);
    }

    /** Returns how a pile drifts to it while the slow port turns away so much. A packet stays on each way. */
    Demand.Pressure drift(double pileBytes, int packetBytes, double turnedAwayRate) {
        double driftShare = takenShare * (1 - reachingShare) / (1 - reachingShare * takenShare);
        double gainedShare = Math.max(0, slowShare / reachingShare - evenShare());
        double looseBytes = Math.max(0, pileBytes - packetBytes / evenShare());
        return new Demand.Pressure(driftShare * turnedAwayRate, gainedShare * looseBytes);
    }
}
