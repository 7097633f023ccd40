package org.ibtwin.sim.internal.flow;

import static org.ibtwin.sim.internal.flow.Resource.SLACK;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import org.ibtwin.sim.SimulationSettings;
import org.jspecify.annotations.Nullable;

/**
 * A claim under adaptive routing: one flow for each {@link Branch}. Their rates add up, so traffic moves to the branches
 * that have room.
 *
 * <p>A switch feels a full link far ahead only when all buffers on the way are full. Until then that branch gets its
 * usual share. What it cannot carry waits, delays its message, and keeps the link busy after the sender has finished.
 */
final class Spray implements Claim {
    private final FairShares shares;
    private final Timeline timeline;
    private final SimulationSettings settings;
    private final Route route;
    private final DoubleConsumer rateListener;
    private final Jet[] jets;

    private boolean isHeld;
    private double rate;
    private long sincePs;

    Spray(FlowJob job, Route route, Packing packing, DoubleConsumer rateListener) {
        this.shares = job.network.shares;
        this.timeline = job.network.timeline;
        this.settings = job.settings;
        this.route = route;
        this.rateListener = rateListener;
        this.jets = new Jet[route.branches().size()];
        Arrays.setAll(jets, index -> new Jet(route.branches().get(index), packing));
    }

    @Override
    public boolean tryToServe(Route next, Packing packing) {
        return next.out().equals(route.out())
                && Arrays.stream(jets).allMatch(jet -> jet.flow.makes(jet.branch.uses(packing)));
    }

    @Override
    public void hold() {
        catchUp();
        isHeld = true;
        rate = 0;
        for (Jet jet : jets) {
            rate += jet.rate;
        }
        rateListener.accept(rate);
        for (Jet jet : jets) {
            jet.open();
        }
    }

    @Override
    public void release() {
        if (isHeld) {
            catchUp();
            isHeld = false;
            for (Jet jet : jets) {
                jet.drain();
            }
        }
    }

    @Override
    public void count(double bytes, double packets) {
        catchUp();
        double givenBytes = 0;
        for (Jet jet : jets) {
            givenBytes += jet.uncountedBytes;
        }
        for (Jet jet : jets) {
            double share = givenBytes > 0 ? jet.uncountedBytes / givenBytes : jet.branch.share();
            jet.branch.path().countData(share * bytes, share * packets);
            jet.uncountedBytes = 0;
        }
    }

    @Override
    public long queuePs() {
        catchUp();
        long longestPs = 0;
        for (Jet jet : jets) {
            longestPs = Math.max(longestPs, jet.queuePs());
        }
        return longestPs;
    }

    @Override
    public boolean hasLostQueue() {
        catchUp();
        return Arrays.stream(jets)
                .anyMatch(jet -> jet.queuePs() > 0 && !jet.branch.path().isActive());
    }

    /** Must come before each change of a rate. */
    private void catchUp() {
        long passedPs = timeline.nowPs() - sincePs;
        if (passedPs > 0) {
            sincePs = timeline.nowPs();
            for (Jet jet : jets) {
                jet.advance(passedPs);
            }
        }
    }

    /** The traffic on one branch. */
    private final class Jet {
        final Branch branch;
        final Flow flow;

        double rate;
        double uncountedBytes;

        private final Timeline.Timer drained = Timeline.Timer.of(this::close);
        private @Nullable Resource bottleneck;
        private double queuedBytes;
        private boolean isOpen;

        Jet(Branch branch, Packing packing) {
            this.branch = branch;
            this.flow = new Flow(branch.uses(packing), this::setLevel);
        }

        void open() {
            timeline.cancel(drained);
            if (!isOpen) {
                isOpen = true;
                shares.add(flow);
            }
        }

        void drain() {
            if (queuePs() == 0) {
                close();
            } else {
                timeline.set(drained, timeline.nowPs() + queuePs());
            }
        }

        long queuePs() {
            return rate > 0 ? Math.round(queuedBytes / rate) : 0;
        }

        void advance(long passedPs) {
            double offered = isHeld ? branch.share() * Spray.this.rate : 0;
            double leftBytes = queuedBytes - rate * passedPs;
            double nextBytes = queuedBytes > 0 || offered > rate * SLACK
                    ? Math.max(Math.max(0, leftBytes), Math.min(leftBytes + offered * passedPs, mostQueuedBytes()))
                    : 0;
            uncountedBytes += isHeld ? nextBytes - leftBytes : 0;
            queuedBytes = nextBytes;
        }

        private double mostQueuedBytes() {
            return bottleneck == null || rate == 0 ? 0 : branch.mostQueuedBytes(bottleneck, rate, settings);
        }

        private void close() {
            catchUp();
            isOpen = false;
            rate = 0;
            queuedBytes = 0;
            shares.remove(flow);
        }

        /** Takes the rate that the whole message would have, if all branches were like this one. */
        private void setLevel(double level) {
            catchUp();
            Spray.this.rate += level * branch.share() - rate;
            rate = level * branch.share();
            bottleneck = flow.bottleneck;
            if (isHeld) {
                rateListener.accept(Spray.this.rate);
            } else {
                timeline.set(drained, timeline.nowPs() + queuePs());
            }
        }
    }
}
