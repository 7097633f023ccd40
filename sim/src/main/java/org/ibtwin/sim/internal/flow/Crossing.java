package org.ibtwin.sim.internal.flow;

/** One way between a program and its adapter, on which nothing passes what went before. */
final class Crossing {
    private long lastPs;

    void add(long duePs, HostEvent event) {
        lastPs = Math.max(lastPs, duePs);
        event.scheduleAt(lastPs);
    }
}
