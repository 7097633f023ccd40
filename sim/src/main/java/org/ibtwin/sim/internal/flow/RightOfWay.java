package org.ibtwin.sim.internal.flow;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Settles who makes way at full ports. Traffic with no room elsewhere keeps a queue there. The switch sees that, and sends
 * round whatever has the choice.
 */
final class RightOfWay {
    private final Set<Pipe> due = new LinkedHashSet<>();
    private final Review review;

    RightOfWay(FairShares shares) {
        this.review = new Review(shares, this::review);
    }

    void reconsider(Pipe port) {
        if (port.resource.heldFlows > 0) {
            due.add(port);
            review.request();
        }
    }

    private void review() {
        for (Pipe port : due) {
            if (hasQueue(port.resource)) {
                sendRound(port);
            }
        }
        due.clear();
    }

    private static boolean hasQueue(Resource link) {
        for (Flow.Share share : link.shares) {
            if (link.holds(share.flow) && hasNoRoomElsewhere(share)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasNoRoomElsewhere(Flow.Share share) {
        return share.flow.rateListener instanceof Jet jet ? jet.isStuckInTransit() : share.weight >= 1;
    }

    private static void sendRound(Pipe port) {
        for (Flow.Share share : port.resource.shares) {
            if (share.flow.rateListener instanceof Jet jet && jet.branch.chooses(port)) {
                jet.makeWay();
            }
        }
    }
}
