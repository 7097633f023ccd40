package org.ibtwin.sim.internal.flow;

import static org.ibtwin.sim.internal.flow.Resource.SLACK;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The traffic of a {@link Spray} on one {@link Branch}. */
final class Jet implements RateListener {
    final Branch branch;

    private final Spray spray;
    private final FairShares shares;
    private final LinkQueues queues;
    private final Packing packing;
    private final Flow usual;

    private Flow flow;
    private double weight = 1;
    private double rate;
    private double uncountedBytes;

    private @Nullable Resource bottleneck;
    private Path.@Nullable Leg heldOn;
    private @Nullable Approach approach;
    private @Nullable LinkQueue queue;
    private @Nullable Pipe input;
    private @Nullable Ticket lastQueued;

    Jet(Spray spray, FlowNetwork network, Branch branch, Packing packing) {
        this.spray = spray;
        this.shares = network.shares;
        this.queues = network.queues;
        this.branch = branch;
        this.packing = packing;
        this.usual = newFlow();
        this.flow = usual;
    }

    boolean suits(Packing next) {
        return usual.makes(branch.path().uses(next, branch.share()));
    }

    void open() {
        shares.add(flow);
    }

    void close() {
        leaveQueue(true);
        shares.remove(flow);
        flow = usual;
        weight = 1;
        rate = 0;
    }

    void advance(long passedPs) {
        uncountedBytes += rate * passedPs;
    }

    double rate() {
        return rate;
    }

    /** Returns the rate of its flow: what the whole message would have, if all branches were like this one. */
    double level() {
        return flow.rate;
    }

    @Override
    public void setRate(double level) {
        double next = level * (weight * branch.share());
        spray.changeRate(next - rate);
        rate = next;
    }

    double uncountedBytes() {
        return uncountedBytes;
    }

    void count(double bytes, double packets) {
        branch.path().countData(bytes, packets);
        uncountedBytes = 0;
    }

    /** Adds the wait of its last packet, in its own queue or behind those of others. */
    void addTickets(List<Ticket> tickets) {
        if (queue != null) {
            queue.catchUp();
        }
        if (lastQueued != null) {
            lastQueued.addIfWaiting(tickets);
        }
        if (queue == null) {
            queues.addVictimTickets(branch.path(), tickets);
        }
    }

    void followBottleneck() {
        if (!Objects.equals(flow.bottleneck, bottleneck)) {
            bottleneck = flow.bottleneck;
            heldOn = bottleneck == null ? null : branch.path().legOn(bottleneck);
            approach = heldOn == null ? null : branch.approachTo(heldOn);
        }
    }

    /** Tells whether other branches avoid its bottleneck. */
    boolean hasOwnBottleneck() {
        return approach != null;
    }

    /** Returns its bottleneck, if that is a link which all branches cross. */
    Path.@Nullable Leg sharedBottleneck() {
        return approach == null ? heldOn : null;
    }

    /**
     * Returns the link that holds it back, if its spray has no room elsewhere and others may have. They mostly have none at
     * its first switch, where they choose among the same ports. A slow port has a queue of its own, which all join.
     */
    @Nullable
    Pipe stuckAt() {
        if (!spray.steering.lacksRoom() || heldOn == null || heldOn.hop() <= 1) {
            return null;
        }
        Pipe full = heldOn.pipe();
        return full.resource.holds(flow) && !branch.isSlowAt(full) ? full : null;
    }

    void makeWay() {
        spray.steering.makeWay(this);
    }

    /** Has it compete as if its branch got so many times its even share. */
    void setWeight(double next) {
        if (next != weight) {
            shares.remove(flow);
            weight = next;
            flow = next == 1 ? usual : newFlow();
            shares.add(flow);
        }
    }

    /** Joins the queue before its bottleneck. One comes into being where a jet gets less than its even share. */
    void queueUp() {
        Approach way = weight < 1 ? null : approach;
        LinkQueue next = way == null ? null : queues.on(way, branch.share() * spray.rate() > rate * SLACK);
        if (!Objects.equals(next, queue)) {
            leaveQueue(false);
            if (way != null && next != null) {
                queue = next;
                input = way.input();
                queues.join(next, this, way);
            }
        } else if (next != null) {
            next.onRateChange();
        }
    }

    /** Only its queue may ask. */
    Demand demand() {
        Approach way = Objects.requireNonNull(approach);
        double share = branch.share();
        double surplusShare = Math.max(0, share - rate / spray.rate());
        Pile pile = spray.reviewPile();
        return new Demand(
                share * spray.rate(),
                share * (spray.rate() + pile.hasteRate()),
                share * spray.burstRate(),
                spray.leadPressure(surplusShare, way, rate),
                way.forkPressure(spray, rate),
                pile.seenAt(way.turnHop(), way.bypass, spray.rate(), surplusShare * spray.rate()));
    }

    /** Only its queue may ask. */
    Pipe input() {
        return Objects.requireNonNull(input);
    }

    /** Adds a packet to its queue. */
    void lineUp(Lineup lineup, double endBytes) {
        Lineup.Slot slot = lineup.add(input(), endBytes);
        lastQueued = new Ticket(Objects.requireNonNull(queue), slot, branch.path());
    }

    private void leaveQueue(boolean hasEnded) {
        if (queue != null) {
            queue.leave(this, hasEnded);
            queue = null;
        }
    }

    private Flow newFlow() {
        return new Flow(branch.path().uses(packing, weight * branch.share()), this);
    }
}
