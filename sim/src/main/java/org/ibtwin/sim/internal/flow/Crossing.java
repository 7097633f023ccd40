package org.ibtwin.sim.internal.flow;

import java.util.function.Consumer;

/** One way between a program and its adapter, on which nothing passes what went before. */
final class Crossing {
    private final FlowJob job;
    private long lastPs;

    Crossing(FlowJob job) {
        this.job = job;
    }

    <T> void add(long duePs, Consumer<T> action, T subject) {
        lastPs = Math.max(lastPs, duePs);
        job.schedule(lastPs, action, subject);
    }
}
