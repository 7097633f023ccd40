package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A claim under adaptive routing: one {@link Jet} for each branch. Their rates add up, so traffic moves to the branches
 * that have room.
 *
 * <p>A switch feels a full link ahead only when a {@link LinkQueue} has built up. Until then that branch gets its even
 * share, and what it cannot carry waits and delays its message.
 */
final class Spray implements Claim {
    final int packetBytes;
    final Steering steering;

    private final Timeline timeline;
    private final int bufferBytes;
    private final Route route;
    private final Pump pump;
    private final Jet[] jets;
    private final Pile pile;
    private final Review review;
    private final Turns turns;
    private final Reviews atSender;

    /** Due when a sender that has run ahead has put its last byte into the pile. */
    private final Timeline.Timer allSent;

    private boolean isHeld;
    private boolean takesTurns;
    private long messageBytes;
    private double rate;
    private double leadRate;
    private long sincePs;

    Spray(FlowJob job, Route route, Packing packing, Pump pump, double piledBytes) {
        this.timeline = job.network.timeline;
        this.bufferBytes = job.settings.bufferBytes();
        this.packetBytes = Packing.fullPacketBytes(job.settings);
        this.route = route;
        this.messageBytes = packing.wireBytes();
        this.pump = pump;
        this.pile = new Pile(job, route.out(), piledBytes);
        this.review = new Review(job.network.shares, this::review);
        this.turns = job.turnsAtEndOf(route.out());
        this.atSender = job.reviewsAtStartOf(route.out());
        this.allSent = Timeline.Timer.of(review::request);
        this.jets = new Jet[route.branches().size()];
        Arrays.setAll(jets, index -> new Jet(this, job.network, route.branches().get(index), packing));
        this.steering = new Steering(job.network, List.of(jets), firstLink().resource);
    }

    @Override
    public boolean tryToServe(Route next, Packing packing) {
        messageBytes = packing.wireBytes();
        return next.out().equals(route.out()) && Arrays.stream(jets).allMatch(jet -> jet.suits(packing));
    }

    @Override
    public void hold() {
        if (isHeld) {
            pump.setRate(rate);
            if (pile.peakBytes() > 0) {
                review.request(); // More may have been posted.
            }
        } else {
            isHeld = true;
            atSender.add(review);
            for (Jet jet : jets) {
                jet.open();
            }
        }
    }

    @Override
    public void release() {
        if (isHeld) {
            catchUp();
            isHeld = false;
            atSender.remove(review);
            atSender.request();
            rate = 0;
            pile.clear();
            steering.clear();
            takeTurns(false);
            timeline.cancel(allSent);
            for (Jet jet : jets) {
                jet.close();
            }
        }
    }

    @Override
    public void count(double bytes, double packets) {
        catchUp();
        double givenBytes = 0;
        for (Jet jet : jets) {
            givenBytes += jet.uncountedBytes();
        }
        for (Jet jet : jets) {
            double share = givenBytes > 0 ? jet.uncountedBytes() / givenBytes : jet.branch.share();
            jet.count(share * bytes, share * packets);
        }
    }

    @Override
    public List<Ticket> tickets() {
        List<Ticket> tickets = new ArrayList<>();
        for (Jet jet : jets) {
            jet.addTickets(tickets);
        }
        return tickets;
    }

    @Override
    public double piledBytes() {
        catchUp();
        return pile.bytes();
    }

    double rate() {
        return rate;
    }

    /** Returns its rate while its sender's link is full, if that sends all its flows faster alike. */
    double burstRate() {
        return rate
                * firstLink().resource.capacity
                / Math.max(rate, firstLink().resource.load());
    }

    /** Returns a share of how the sender runs ahead into the switch at a turn, which it does once all branches are full. */
    Demand.Pressure leadPressure(double share, Approach way, double servedRate) {
        if (leadRate == 0) {
            return Demand.Pressure.NONE;
        }
        double roomBytes = way.leadRoom(bufferBytes, packetBytes, servedRate);
        return new Demand.Pressure(share * leadRate, share * Math.clamp(roomBytes, 0, (double) messageBytes));
    }

    /** Brings its pile up to date, and returns it. */
    Pile reviewPile() {
        reviewPile(sharedBottleneck());
        return pile;
    }

    private void reviewPile(Path.@Nullable Leg full) {
        catchUp();
        double unsentBytes = pump.unsentBytes();
        if (pile.bytes() > 0 && pile.bytes() >= unsentBytes - packetBytes) {
            pile.startRunningOut(rate, unsentBytes);
        } else if (full != null) {
            pile.startGrowing(full, rate, Math.max(0, burstRate() - rate), unsentBytes);
        } else {
            pile.startShrinking();
        }
        double toSendBytes = unsentBytes - pile.peakBytes();
        if (Math.min(pile.peakBytes(), toSendBytes) > packetBytes) {
            timeline.set(allSent, sincePs + Pump.timePs(toSendBytes, rate));
        } else {
            timeline.cancel(allSent);
        }
    }

    /** Returns how much more the switches send along a turn than its branches carry. */
    double surplusAfter(Branch.Turn turn) {
        double surplus = 0;
        for (Jet jet : jets) {
            if (jet.branch.turns().contains(turn)) {
                surplus += jet.branch.share() * (rate + leadRate) - jet.rate();
            }
        }
        return surplus;
    }

    /** Must come before the change of the jet's own rate. */
    void changeRate(double change) {
        catchUp();
        rate += change;
        pump.setRate(rate);
        review.request();
    }

    private void review() {
        if (!isHeld) {
            return;
        }
        boolean isBackedUp = true;
        for (Jet jet : jets) {
            jet.followBottleneck();
            isBackedUp &= jet.hasOwnBottleneck();
        }
        Path.Leg full = sharedBottleneck();
        reviewPile(full);
        takeTurns(full != null
                && full.pipe().equals(lastLeg().pipe())
                && burstRate() > rate * Resource.SLACK
                && pump.outlasts(bufferBytes));
        double spareRate = isBackedUp ? firstLink().resource.spare() : 0;
        leadRate = spareRate * rate / (rate + spareRate);
        steering.review(isBackedUp, rate);
        for (Jet jet : jets) {
            jet.queueUp();
        }
    }

    /** It takes those of all its inputs at the last switch while its sender runs ahead of the link from there. */
    private void takeTurns(boolean takes) {
        if (takes && !takesTurns) {
            turns.addSpray(route.out().legsAt(lastLeg().hop() - 1).size());
        } else if (takesTurns && !takes) {
            turns.removeSpray();
        }
        takesTurns = takes;
    }

    private Path.Leg lastLeg() {
        return route.out().legs().getLast();
    }

    /** Returns a link beyond the sender's own that all branches cross, if one holds it back. */
    private Path.@Nullable Leg sharedBottleneck() {
        for (Jet jet : jets) {
            Path.Leg full = jet.sharedBottleneck();
            if (full != null && full.hop() > 0) {
                return full;
            }
        }
        return null;
    }

    private Pipe firstLink() {
        return route.out().legs().getFirst().pipe();
    }

    private void catchUp() {
        long passedPs = timeline.nowPs() - sincePs;
        if (passedPs > 0) {
            sincePs = timeline.nowPs();
            pile.advance(passedPs);
            for (Jet jet : jets) {
                jet.advance(passedPs);
            }
        }
    }
}
