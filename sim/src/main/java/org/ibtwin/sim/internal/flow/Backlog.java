package org.ibtwin.sim.internal.flow;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.DoubleConsumer;

/** The stretches of a connection's stream that have left their sender, but still wait in queues. They pass in order. */
final class Backlog {
    private record Stretch(double endBytes, long duePs) {}

    private final Timeline timeline;
    private final DoubleConsumer onPassed;
    private final Deque<Stretch> stretches = new ArrayDeque<>(2);
    private final Timeline.Timer timer = Timeline.Timer.of(this::pass);

    /** The action hears of the place in the stream up to which nothing waits any more. */
    Backlog(Timeline timeline, DoubleConsumer onPassed) {
        this.timeline = timeline;
        this.onPassed = onPassed;
    }

    boolean isEmpty() {
        return stretches.isEmpty();
    }

    void add(double endBytes, long waitPs) {
        stretches.add(new Stretch(endBytes, timeline.nowPs() + waitPs));
        if (stretches.size() == 1) {
            awaitFirst();
        }
    }

    void clear() {
        stretches.clear();
        timeline.cancel(timer);
    }

    private void pass() {
        Stretch first = stretches.remove();
        if (!stretches.isEmpty()) {
            awaitFirst();
        }
        onPassed.accept(first.endBytes);
    }

    private void awaitFirst() {
        timeline.set(timer, Math.max(timeline.nowPs(), stretches.element().duePs));
    }
}
