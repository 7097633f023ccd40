package org.ibtwin.sim.internal.flow;

import java.util.function.Consumer;

/** Simulated time, and all that is due in it. */
final class Timeline {
    static final long NEVER = Long.MAX_VALUE;

    /** An action that can be set for one time after another. */
    abstract static class Timer extends Heap.Entry {
        static Timer of(Runnable action) {
            return new Timer() {
                @Override
                void fire() {
                    action.run();
                }
            };
        }

        abstract void fire();
    }

    private final Heap<Timer> timers = new Heap<>();
    private long nowPs;

    long nowPs() {
        return nowPs;
    }

    long nextPs() {
        return timers.firstKey();
    }

    /** The subject comes apart from the action, since a lambda that captures it is slow to make in a young JVM. */
    <T> void at(long timePs, Consumer<T> action, T subject) {
        Timer once = new Timer() {
            @Override
            void fire() {
                action.accept(subject);
            }
        };
        set(once, timePs);
    }

    void set(Timer timer, long timePs) {
        timers.put(timer, timePs);
    }

    void cancel(Timer timer) {
        timers.remove(timer);
    }

    /** Goes to the next time at which anything is due, runs all of that, and returns how many actions these were. */
    int runNext() {
        nowPs = nextPs();
        int actions = 0;
        for (; nextPs() == nowPs; actions++) {
            timers.removeFirst().fire();
        }
        return actions;
    }

    /** Goes to a time before which nothing is due. */
    void skipTo(long timePs) {
        nowPs = Math.max(nowPs, timePs);
    }
}
