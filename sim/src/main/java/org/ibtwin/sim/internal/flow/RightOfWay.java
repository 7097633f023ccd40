package org.ibtwin.sim.internal.flow;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Settles who makes way at full ports. Traffic with no room elsewhere keeps a queue there. The switch sees that, and sends
 * round whatever has the choice and is on the same lane.
 */
final class RightOfWay {
    private final Set<Pipe> due = new LinkedHashSet<>();
    private final Review review;

    RightOfWay(FairShares shares) {
        this.review = new Review(shares, this::review);
    }

    void reconsider(Pipe port) {
        if (port.resource.spare() == 0) {
            due.add(port);
            review.request();
        }
    }

    private void review() {
        for (Pipe port : due) {
            sendRound(port, lanesWithQueue(port));
        }
        due.clear();
    }

    /** A flow names only one bottleneck, but it waits at each full link on which none is faster. */
    private static int lanesWithQueue(Pipe port) {
        Resource link = port.resource;
        if (link.spare() > 0) {
            return 0;
        }
        double fastest = 0;
        for (Flow.Share share : link.shares) {
            fastest = Math.max(fastest, share.flow.rate);
        }
        int lanes = 0;
        for (Flow.Share share : link.shares) {
            if (share.flow.rate * Resource.SLACK >= fastest && hasNoRoomElsewhere(share, port)) {
                lanes |= 1 << share.lane;
            }
        }
        return lanes;
    }

    private static boolean hasNoRoomElsewhere(Flow.Share share, Pipe port) {
        return share.flow.rateListener instanceof Jet jet ? port.equals(jet.stuckAt()) : share.isWhole();
    }

    private static void sendRound(Pipe port, int lanes) {
        for (Flow.Share share : port.resource.shares) {
            if ((lanes & 1 << share.lane) != 0
                    && share.flow.rateListener instanceof Jet jet
                    && jet.branch.chooses(port)) {
                jet.makeWay();
            }
        }
    }
}
