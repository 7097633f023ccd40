package org.ibtwin.sim.internal.flow;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.DoubleConsumer;

/** The stretches of a connection's stream that have left their sender, but still wait in queues. They pass in order. */
final class Backlog {
    private record Stretch(double endBytes, List<Ticket> tickets) {}

    private final DoubleConsumer onPassed;
    private final Deque<Stretch> stretches = new ArrayDeque<>(2);

    /** The action hears of the place in the stream up to which nothing waits any more. */
    Backlog(DoubleConsumer onPassed) {
        this.onPassed = onPassed;
    }

    /** Tells whether something waits on a way that is now cut. */
    boolean hasLostPacket() {
        return stretches.stream().flatMap(stretch -> stretch.tickets.stream()).anyMatch(Ticket::isLost);
    }

    void add(double endBytes, List<Ticket> tickets) {
        stretches.add(new Stretch(endBytes, tickets));
        if (stretches.size() == 1) {
            advance();
        }
    }

    void clear() {
        stretches.clear();
    }

    private void advance() {
        while (!stretches.isEmpty()) {
            for (Ticket ticket : stretches.element().tickets) {
                if (ticket.isWaiting()) {
                    ticket.whenDue(this::advance);
                    return;
                }
            }
            onPassed.accept(stretches.remove().endBytes);
        }
    }
}
