package org.ibtwin.sim.internal.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One claim on some {@link Resource}s, which {@link FairShares} gives a rate. */
final class Flow {
    /** A flow's use of one resource is its rate, times the weight. */
    record Use(Resource resource, double weight, int lane) {
        /** For what is no link, or where the lane does not matter. */
        Use(Resource resource, double weight) {
            this(resource, weight, 0);
        }

        double rateAlone() {
            return resource.capacity / weight;
        }
    }

    /** A use, as its resource knows it. */
    static final class Share {
        final Flow flow;
        final Resource resource;
        final double weight;
        final int lane;

        /** The position among the resource's shares. */
        int place;

        private Share(Flow flow, Use use) {
            this.flow = flow;
            this.resource = use.resource;
            this.weight = use.weight;
            this.lane = use.lane;
        }

        /** Tells whether all of its message crosses the resource. */
        boolean isWhole() {
            return weight >= 1;
        }

        double rateAlone() {
            return resource.capacity / weight;
        }
    }

    final Share[] shares;
    final RateListener rateListener;

    double rate;

    /** The full resource on which no flow is faster. While there is none, the flow is rising. */
    @Nullable
    Resource bottleneck;

    /** It came to resources that nobody used, and none of them has changed since. */
    boolean isUndisturbed;

    /** It has been removed, but keeps its place and its rate until it is disturbed. */
    boolean isParked;

    /** Set only within {@link Resource#loadFromAny}. */
    boolean isMarked;

    Flow(List<Use> uses, RateListener rateListener) {
        this.rateListener = rateListener;
        shares = new Share[uses.size()];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = new Share(this, uses.get(i));
        }
    }

    /** Tells whether it makes just these uses. */
    boolean makes(List<Use> uses) {
        boolean isSame = shares.length == uses.size();
        for (int i = 0; isSame && i < shares.length; i++) {
            Use use = uses.get(i);
            isSame = shares[i].resource.equals(use.resource)
                    && shares[i].weight == use.weight
                    && shares[i].lane == use.lane;
        }
        return isSame;
    }
}
