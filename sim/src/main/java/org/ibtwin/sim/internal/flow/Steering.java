package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.List;

/** Moves a {@link Spray} off the branches on which others have the {@link RightOfWay}, while the rest have room. */
final class Steering {
    /** A jet that yields gets next to nothing of a full link, and still all of a free one. */
    private static final double YIELDING_WEIGHT = 1 / 64.0;

    /** What a few jets that yield to a spray may leave it short of, as a share of its rate. */
    private static final double NEGLIGIBLE_LACK = 3 * YIELDING_WEIGHT;

    private final Timeline timeline;
    private final FairShares shares;
    private final RightOfWay rightOfWay;
    private final List<Jet> jets;
    private final Resource firstLink;
    private final Review reweighing;
    private final List<Jet> yielding = new ArrayList<>();

    /** When its jets last stopped yielding. None starts again at that time, or it could go back and forth for ever. */
    private long gaveUpPs = Timeline.NEVER;

    private boolean lacksRoom;

    Steering(FlowNetwork network, List<Jet> jets, Resource firstLink) {
        this.timeline = network.timeline;
        this.shares = network.shares;
        this.rightOfWay = network.rightOfWay;
        this.jets = jets;
        this.firstLink = firstLink;
        this.reweighing = new Review(shares, this::reweigh);
    }

    /** Tells whether each branch is full on a link of its own, and the spray would otherwise go faster. */
    boolean lacksRoom() {
        return lacksRoom;
    }

    void review(boolean isBackedUp, double rate) {
        lacksRoom = isBackedUp && couldSendFaster(rate);
        if (lacksRoom) {
            askForRoom();
        } else {
            offerRoom();
        }
    }

    void makeWay(Jet jet) {
        if (!lacksRoom
                && timeline.nowPs() != gaveUpPs
                && yielding.size() + 1 < jets.size()
                && !yielding.contains(jet)) {
            yielding.add(jet);
            reweighing.request();
        }
    }

    void clear() {
        lacksRoom = false;
        yielding.clear();
    }

    private boolean couldSendFaster(double rate) {
        if (firstLink.heldFlows == 0) {
            return firstLink.spare() > NEGLIGIBLE_LACK * rate;
        }
        return jets.stream().allMatch(jet -> jet.level() * Resource.SLACK < firstLink.heldRate);
    }

    /** Others may make way in their turn, along a row of switches, so it waits for them before it takes its own back. */
    private void askForRoom() {
        for (Jet jet : jets) {
            Pipe full = jet.stuckAt();
            if (full != null) {
                rightOfWay.reconsider(full);
            }
        }
        if (!yielding.isEmpty()) {
            shares.whenAtRest(this::stopYieldingInVain);
        }
    }

    private void offerRoom() {
        for (Jet jet : jets) {
            for (Branch.Turn turn : jet.branch.turns()) {
                turn.taken().forEach(rightOfWay::reconsider);
            }
        }
    }

    private void stopYieldingInVain() {
        if (lacksRoom && !yielding.isEmpty()) {
            gaveUpPs = timeline.nowPs();
            yielding.clear();
            reweighing.request();
        }
    }

    /** The other jets take over what those give up, so the spray keeps its share of the links that all cross. */
    private void reweigh() {
        double keptShare = 1;
        for (Jet jet : yielding) {
            keptShare -= jet.branch.share();
        }
        for (Jet jet : jets) {
            jet.setWeight(yielding.contains(jet) ? YIELDING_WEIGHT : 1 / keptShare);
        }
    }
}
