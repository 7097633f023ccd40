package org.ibtwin.bridge.internal.ibsim;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Sleeps until a socket is ready, or until another thread calls {@link #wake()}. */
final class Poller implements AutoCloseable {
    /** A socket to watch for input and, if it has output, for room. */
    record Watch(UnixSocket socket, boolean hasOutput, Runnable whenReady) {}

    // struct pollfd.
    private static final long ENTRY_BYTES = 8;
    private static final int EVENTS = 4;
    private static final int REVENTS = 6;
    private static final short POLLIN = 1;
    private static final short POLLOUT = 4;

    private final int bell = Libc.EVENTFD.require(0, Libc.NONBLOCK_CLOEXEC);
    private boolean closed;

    /** Returns the watches that are ready, which are none after a time-out or a wake-up. */
    List<Watch> await(List<Watch> watches, int timeoutMs) {
        try (Arena arena = Arena.ofConfined()) {
            int count = watches.size();
            MemorySegment entries = arena.allocate(ENTRY_BYTES * (count + 1), Integer.BYTES);
            for (int i = 0; i < count; i++) {
                Watch watch = watches.get(i);
                describe(entries, i, watch.socket().descriptor(), watch.hasOutput());
            }
            describe(entries, count, bell, false);
            Libc.POLL.call(entries.address(), count + 1L, timeoutMs);
            if (isReady(entries, count)) {
                Libc.READ.call(bell, arena.allocate(JAVA_LONG).address(), Long.BYTES);
            }
            List<Watch> ready = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                if (isReady(entries, i)) {
                    ready.add(watches.get(i));
                }
            }
            return ready;
        }
    }

    /** Ends the current or the next wait. Any thread may call this, at any time. */
    synchronized void wake() {
        if (!closed) {
            try (Arena arena = Arena.ofConfined()) {
                Libc.WRITE.call(bell, arena.allocateFrom(JAVA_LONG, 1).address(), Long.BYTES);
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        Libc.CLOSE.call(bell);
    }

    private static void describe(MemorySegment entries, int index, int descriptor, boolean hasOutput) {
        entries.set(JAVA_INT, index * ENTRY_BYTES, descriptor);
        entries.set(JAVA_SHORT, index * ENTRY_BYTES + EVENTS, hasOutput ? POLLIN | POLLOUT : POLLIN);
    }

    private static boolean isReady(MemorySegment entries, int index) {
        return entries.get(JAVA_SHORT, index * ENTRY_BYTES + REVENTS) != 0;
    }
}
