package org.ibtwin.sim.internal.flow;

import java.util.Comparator;
import java.util.PriorityQueue;

/** The far end of a {@link LinkQueue}, at which callers wait for a place in its stream to leave. */
final class Outlet {
    private record Waiter(double placeBytes, Runnable action) {}

    private final Timeline timeline;
    private final PriorityQueue<Waiter> waiters = new PriorityQueue<>(Comparator.comparingDouble(Waiter::placeBytes));
    private final Timeline.Timer timer = Timeline.Timer.of(this::letThrough);

    private double rate;
    private long sincePs;
    private double bytesThen;

    Outlet(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Returns the place that is leaving now. It runs on past the end of an empty queue. */
    double leftBytes() {
        return bytesThen + rate * (timeline.nowPs() - sincePs);
    }

    double rate() {
        return rate;
    }

    /** Tells whether a place has yet to leave. Less than a byte is due to rounding. */
    boolean awaits(double placeBytes) {
        return placeBytes - leftBytes() >= 1;
    }

    void goOn(double fromBytes, double newRate) {
        bytesThen = fromBytes;
        sincePs = timeline.nowPs();
        rate = newRate;
        setTimer();
    }

    void whenThrough(double placeBytes, Runnable action) {
        waiters.add(new Waiter(placeBytes, action));
        setTimer();
    }

    private void letThrough() {
        while (!waiters.isEmpty() && !awaits(waiters.element().placeBytes)) {
            waiters.remove().action.run();
        }
        setTimer();
    }

    private void setTimer() {
        if (waiters.isEmpty() || (rate == 0 && awaits(waiters.element().placeBytes))) {
            timeline.cancel(timer);
        } else {
            double aheadBytes = waiters.element().placeBytes - leftBytes();
            timeline.set(timer, timeline.nowPs() + (aheadBytes < 1 ? 0 : (long) Math.ceil(aheadBytes / rate)));
        }
    }
}
