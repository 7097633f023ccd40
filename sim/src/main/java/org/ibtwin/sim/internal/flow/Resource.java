package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.sim.internal.flow.Flow.Share;

/** Something that flows compete for, such as one direction of a link. Only {@link FairShares} changes it. */
final class Resource extends Heap.Entry {
    /** Rates that differ by less than this factor are equal, and differ by rounding alone. */
    static final double SLACK = 1 + 1e-9;

    final ArrayList<Share> shares = new ArrayList<>();

    double capacity;

    /** How many flows have this as their bottleneck, and the rate that they all have. */
    int heldFlows;

    double heldRate;

    private double settledLoad;
    private double risingWeight;
    private int risingFlows;

    Resource(double capacity) {
        this.capacity = capacity;
    }

    /** Takes the share of a rising flow. */
    void add(Share share) {
        share.place = shares.size();
        shares.add(share);
        risingWeight += share.weight;
        risingFlows++;
    }

    void remove(Share share) {
        Share last = shares.removeLast();
        if (share.place < shares.size()) {
            shares.set(share.place, last);
            last.place = share.place;
        }
        if (share.flow.bottleneck == null) {
            settle(share, 0);
        } else {
            changeLoad(share, -share.flow.rate);
        }
    }

    /** Notes that a rising flow has stopped at a rate. */
    void settle(Share share, double rate) {
        risingWeight = --risingFlows == 0 ? 0 : risingWeight - share.weight;
        changeLoad(share, rate);
    }

    /** Notes that a flow rises again. */
    void release(Share share) {
        risingWeight += share.weight;
        risingFlows++;
        changeLoad(share, -share.flow.rate);
    }

    void changeLoad(Share share, double rateChange) {
        settledLoad = shares.isEmpty() ? 0 : settledLoad + share.weight * rateChange;
    }

    /** Returns, with no search, a rate below which nothing can change here. It is infinite if nothing can at all. */
    double quietUpTo() {
        double spare = capacity - settledLoad;
        double quiet;
        if (risingFlows > 0) {
            quiet = Math.max(0, spare / risingWeight);
        } else {
            quiet = settledLoad > capacity * SLACK ? 0 : Double.POSITIVE_INFINITY;
        }
        return heldFlows > 0 ? Math.min(quiet, heldRate) : quiet;
    }

    /** Returns the rate at which it is full, if the flows that are held elsewhere rise no further than they are. */
    double fullAt() {
        double rate = 0;
        while (true) {
            double spare = capacity;
            double weight = 0;
            double nextCap = Double.POSITIVE_INFINITY;
            for (Share share : shares) {
                double cap = isFreeToRise(share.flow) ? Double.POSITIVE_INFINITY : share.flow.rate;
                if (cap <= rate) {
                    spare -= share.weight * cap;
                } else {
                    weight += share.weight;
                    nextCap = Math.min(nextCap, cap);
                }
            }
            rate = weight == 0 ? Double.POSITIVE_INFINITY : Math.max(rate, spare / weight);
            if (rate <= nextCap) {
                return rate;
            }
        }
    }

    /** Returns the load of those flows that also use any of some other resources. A mark is quicker than a search of each. */
    double loadFromAny(List<Resource> others) {
        others.forEach(other -> other.markFlows(true));
        double load = 0;
        for (Share share : shares) {
            load += share.flow.isMarked ? share.weight * share.flow.rate : 0;
        }
        others.forEach(other -> other.markFlows(false));
        return load;
    }

    /** Holds only while the rates are settled. */
    double load() {
        return settledLoad;
    }

    /** Returns what is left of the capacity, apart from rounding. */
    double spare() {
        return settledLoad * SLACK < capacity ? capacity - settledLoad : 0;
    }

    boolean holds(Flow flow) {
        return equals(flow.bottleneck);
    }

    private void markFlows(boolean isMarked) {
        for (Share share : shares) {
            share.flow.isMarked = isMarked;
        }
    }

    private boolean isFreeToRise(Flow flow) {
        return flow.bottleneck == null || holds(flow);
    }
}
