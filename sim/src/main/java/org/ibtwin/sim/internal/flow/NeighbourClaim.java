package org.ibtwin.sim.internal.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A claim between two hosts of one switch under adaptive routing, which gives way as the switch's {@link Turns} demand. */
final class NeighbourClaim implements Claim {
    private final FairShares shares;
    private final int bufferBytes;
    private final Path path;
    private final Pump pump;
    private final WholeClaim usual;
    private final Turns turns;
    private final Review review;
    private final Reviews atSender;

    private Packing packing;
    private boolean isHeld;
    private boolean hasYielded;
    private double share = 1;
    private @Nullable Flow yielding;

    NeighbourClaim(FlowJob job, Path path, Packing packing, Pump pump) {
        this.shares = job.network.shares;
        this.bufferBytes = job.settings.bufferBytes();
        this.path = path;
        this.packing = packing;
        this.pump = pump;
        this.usual = new WholeClaim(shares, path, packing, pump);
        this.turns = job.turnsAtEndOf(path);
        this.review = new Review(shares, this::review);
        this.atSender = job.reviewsAtStartOf(path);
    }

    static boolean suits(Route route) {
        return route.isAdaptive() && route.out().arrives() && route.out().legs().size() == 2;
    }

    @Override
    public boolean tryToServe(Route route, Packing next) {
        packing = next;
        return route.out().equals(path) && usual.tryToServe(route, next);
    }

    @Override
    public void hold() {
        if (!isHeld) {
            isHeld = true;
            turns.neighbours.add(review);
        }
        if (yielding != null) {
            yielding.rateListener.setRate(yielding.rate);
        } else {
            hasYielded = false;
            usual.hold();
            review.request();
        }
    }

    @Override
    public void release() {
        if (isHeld) {
            isHeld = false;
            turns.neighbours.remove(review);
            withdraw();
            atSender.request();
        }
    }

    @Override
    public void count(double bytes, double packets) {
        usual.count(bytes, packets);
    }

    /** Buffers bridge a short burst, and a spray that comes and goes. So its share falls at most once for each message. */
    private void review() {
        if (!isHeld) {
            return;
        }
        double due = pump.outlasts(bufferBytes) ? turns.neighbourShare() : 1;
        if (due == share || (due < share && hasYielded)) {
            return;
        }
        withdraw();
        if (due < 1) {
            yieldTo(due);
        } else {
            usual.hold();
        }
    }

    /** What waits fills its sender's buffer, so it keeps that link as busy as a spray keeps the receiver's. */
    private void yieldTo(double due) {
        List<Flow.Use> whole = path.uses(packing, 1);
        double busyShare =
                Math.clamp(whole.getFirst().rateAlone() / whole.getLast().rateAlone(), due, 1);
        List<Flow.Use> uses = List.of(
                path.uses(packing, busyShare).getFirst(),
                path.uses(packing, due).getLast());
        hasYielded = true;
        share = due;
        yielding = new Flow(uses, level -> pump.setRate(level * due));
        shares.add(yielding);
    }

    private void withdraw() {
        usual.release();
        if (yielding != null) {
            shares.remove(yielding);
            yielding = null;
            share = 1;
        }
    }
}
