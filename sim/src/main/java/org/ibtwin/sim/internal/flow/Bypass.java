package org.ibtwin.sim.internal.flow;

/**
 * One of the ports by which a switch avoids a slow one, and its part in a {@link Pile} that lies behind them all.
 *
 * <p>An earlier switch knows nothing of the slow port, so it sends this switch its full share. These ports then each get
 * more than those of other switches, but no more turns at the full link, and the pile drifts over to them.
 *
 * @param slowShare that of the slow branch, which holds none of the pile
 * @param evenShare its part of a pile that lies evenly on all ways
 * @param driftShare what it gains of each byte that passes through the pile
 * @param mostShare its part when all has drifted
 */
record Bypass(double slowShare, double evenShare, double driftShare, double mostShare) {
    static Bypass of(Branch branch, int turnIndex) {
        double reaching = 1;
        for (Branch.Turn earlier : branch.turns().subList(0, turnIndex)) {
            reaching *= earlier.share();
        }
        double slow = branch.share();
        double taken = branch.turns().get(turnIndex).share();
        double even = slow / (1 - reaching * taken);
        return new Bypass(slow, even, even * taken * (1 - reaching), slow / (reaching * (1 - taken)));
    }

    /** Returns it while the slow port turns away only a share of what it is offered, so that less drifts. */
    Bypass taking(double turnedAway) {
        return new Bypass(slowShare, evenShare, turnedAway * driftShare, mostShare);
    }

    /**
     * Returns the most that it holds of a pile. What drifts ends where the earlier switch would see it.
     *
     * @param roomBytes the pile's part of the buffers behind the ports of all ways
     */
    double mostOf(double pileBytes, double roomBytes) {
        return Math.max(evenShare * pileBytes, Math.min(mostShare * pileBytes, slowShare * roomBytes));
    }

    /** Returns what it holds of a pile through which so much has passed. */
    double partOf(double pileBytes, double passedBytes, double roomBytes) {
        return Math.min(evenShare * pileBytes + driftShare * passedBytes, mostOf(pileBytes, roomBytes));
    }
}
