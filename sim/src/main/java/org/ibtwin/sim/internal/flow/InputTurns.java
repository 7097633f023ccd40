package org.ibtwin.sim.internal.flow;

/**
 * Divides a full link among the {@link LinkQueue}s before it, by a turn for each input of its switch. A queue that is
 * seen whole has its inputs to itself. Those from further away share theirs, and mostly have several. They use
 * all those turns only before a slow link, and else keep their fair share.
 */
final class InputTurns {
    private int nearQueues;
    private int nearInputs;
    private double nearRate;

    private int farInputs;
    private double farRate;
    private double farOfferedRate;
    private boolean farInputsBackUp;

    /** Takes on a queue, and its fair share of the link. */
    void add(Approach approach, double servedRate, double offeredRate) {
        if (approach.isSeenWhole()) {
            nearQueues++;
            nearInputs += approach.inputs();
            nearRate += servedRate;
        } else {
            farInputs = Math.max(farInputs, approach.inputs());
            farInputsBackUp |= approach.narrows();
            farRate += servedRate;
            farOfferedRate += Math.max(servedRate, offeredRate);
        }
    }

    double rateOf(Approach approach, double servedRate) {
        if (!farInputsBackUp || nearQueues == 0 || farRate == 0) {
            return approach.isSeenWhole() ? nearRate / nearQueues : servedRate;
        }
        double total = nearRate + farRate;
        double farTurnsRate = Math.min(farOfferedRate, total * farInputs / (nearInputs + farInputs));
        return approach.isSeenWhole() ? (total - farTurnsRate) / nearQueues : farTurnsRate * servedRate / farRate;
    }
}
