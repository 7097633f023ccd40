package org.ibtwin.twin.internal.sm;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.ibtwin.bridge.internal.umad.UmadPort;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.MadClient;

/** Hosts a {@link MadClient} on a port. */
final class MadLoop {
    /** A {@code long} of picoseconds runs out after 106 days, and the client sets timers of up to a day. */
    private static final long LAST_PS = Duration.ofDays(100).toNanos() * 1000;

    private static final long PS_PER_MS = 1_000_000_000;

    /** Nothing can interrupt a wait, so this is how long a stop may take. */
    private static final int LONGEST_WAIT_MS = 100;

    /** What has arrived goes before a time-out, but a flood of queries must not keep the client from its own work. */
    private static final int MOST_READS_PAST_DEADLINE = 128;

    private final UmadPort port;
    private final MadClient client;
    private final long startNanos = System.nanoTime();
    private int readsPastDeadline;

    MadLoop(UmadPort port, MadClient client) {
        this.port = port;
        this.client = client;
    }

    /** Returns when done, or when the clock has run out. */
    void runUntil(BooleanSupplier done) {
        client.wake(nowPs());
        while (!done.getAsBoolean() && nowPs() < LAST_PS) {
            sendAll();
            step();
        }
    }

    private void sendAll() {
        for (Datagram next = client.poll(); next != null; next = client.poll()) {
            port.send(next);
        }
    }

    private void step() {
        long waitPs = client.nextDeadlinePs() - nowPs();
        boolean isDue = waitPs <= 0;
        Datagram arrived = isDue && readsPastDeadline++ >= MOST_READS_PAST_DEADLINE
                ? null
                : port.receive(Math.clamp(Math.ceilDiv(waitPs, PS_PER_MS), 0, LONGEST_WAIT_MS));
        if (arrived != null) {
            client.receive(nowPs(), arrived);
        } else {
            readsPastDeadline = 0;
            client.wake(nowPs());
        }
    }

    private long nowPs() {
        return (System.nanoTime() - startNanos) * 1000;
    }
}
