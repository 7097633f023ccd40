package org.ibtwin.wire.internal;

import org.jspecify.annotations.Nullable;

/**
 * A program at a port that talks in MADs, such as a subnet manager. It does no I/O and reads no clock, so that it runs
 * in a simulation and on a real port alike.
 *
 * <p>Its host calls {@link #wake} once to start it. After each {@code wake} or {@link #receive}, the host calls {@link
 * #poll} until that gives null, and then asks for the {@link #nextDeadlinePs next deadline}. Nobody reports a lost
 * MAD: a client keeps its own timers.
 */
public interface MadClient {
    long NEVER = Long.MAX_VALUE;

    void receive(long nowPs, Datagram datagram);

    /** Lets time pass. It may be called before the deadline too. */
    void wake(long nowPs);

    /** Returns the next datagram to send, or null if there is none now. */
    @Nullable
    Datagram poll();

    /** Returns when the client next needs to be woken, or {@link #NEVER}. */
    long nextDeadlinePs();
}
