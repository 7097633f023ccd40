package org.ibtwin.sim.internal.flow;

/**
 * The flow of what is left in a {@link LinkQueue} when its senders have finished. It keeps the full link busy. Its bytes
 * were counted as they were sent, on the ways that had room then.
 */
final class Drain {
    private final Timeline timeline;
    private final FairShares shares;
    private final Approach approach;
    private final Review onChange;
    private final Flow flow;

    private double rate;
    private double busyShare;
    private long sincePs;

    Drain(Timeline timeline, FairShares shares, Approach approach, Review onChange) {
        this.timeline = timeline;
        this.shares = shares;
        this.approach = approach;
        this.onChange = onChange;
        this.flow = approach.newFlow(this::setRate);
        shares.add(flow);
    }

    double rate() {
        return rate;
    }

    void end() {
        shares.remove(flow);
        setRate(0);
    }

    private void setRate(double newRate) {
        approach.fullPipe().countBusy(busyShare * (timeline.nowPs() - sincePs));
        sincePs = timeline.nowPs();
        rate = newRate;
        busyShare = approach.busyShare(rate);
        onChange.request();
    }
}
