package org.ibtwin.sim.internal.flow;

import java.util.List;

/**
 * A packet that waits until a place in a queue's stream has left.
 *
 * @param path the way that it takes
 */
record Ticket(Outlet outlet, double placeBytes, Path path) {
    boolean isWaiting() {
        return outlet.awaits(placeBytes);
    }

    boolean isLost() {
        return isWaiting() && !path.isActive();
    }

    void addIfWaiting(List<Ticket> tickets) {
        if (isWaiting()) {
            tickets.add(this);
        }
    }
}
