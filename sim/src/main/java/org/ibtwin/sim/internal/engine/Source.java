package org.ibtwin.sim.internal.engine;

import org.jspecify.annotations.Nullable;

/** Something in an adapter that makes packets, one at a time, when its port can send them. */
abstract class Source {
    private static final long NOT_PAUSED = -1;

    Path path;

    /** The queue in which it waits for its turn, if it does. */
    @Nullable
    SendQueue queue;

    @Nullable
    Source nextTurn;

    private long pausedUntilPs = NOT_PAUSED;

    Source(Path path) {
        this.path = path;
    }

    abstract boolean hasPacket();

    abstract int nextWireBytes();

    /** Makes that packet. The port is in the middle of sending, so this must not {@link #update} it. */
    abstract int nextPacket(long nowPs, Packets packets);

    /** Reads what {@link #nextPacket} will need, for the {@link Prefetcher}. */
    long touch() {
        return pausedUntilPs;
    }

    /** Reads from the other objects that its next packet is made of. */
    long touchAround() {
        return path.destinationLid();
    }

    final boolean isReady() {
        return pausedUntilPs == NOT_PAUSED && hasPacket();
    }

    /** Tells the port that {@link #hasPacket} may have changed. */
    final void update(long nowPs) {
        path.port().update(nowPs, this);
    }

    final void pauseUntil(long timePs) {
        if (timePs > pausedUntilPs) {
            pausedUntilPs = timePs;
            path.port().resumeAt(timePs, this);
        }
    }

    final void resume(long nowPs) {
        if (nowPs == pausedUntilPs) {
            pausedUntilPs = NOT_PAUSED;
            update(nowPs);
        }
    }

    /** Changes the path. An {@link #update} must follow. */
    final void moveTo(long nowPs, Path other) {
        path.port().withdraw(nowPs, this);
        path = other;
    }
}
