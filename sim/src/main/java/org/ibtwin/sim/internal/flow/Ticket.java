package org.ibtwin.sim.internal.flow;

import java.util.List;

/**
 * A packet that waits in a queue, or behind it.
 *
 * @param path the way that it takes
 */
record Ticket(LinkQueue queue, Lineup.Slot slot, Path path) {
    boolean isWaiting() {
        return queue.holds(slot);
    }

    /** Runs an action when it is due to leave. By then it may have been passed, and still wait. */
    void whenDue(Runnable action) {
        queue.outlet.whenThrough(slot.placeBytes(), action);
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
