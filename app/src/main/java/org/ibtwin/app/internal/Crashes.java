package org.ibtwin.app.internal;

import java.util.Optional;
import java.util.function.Consumer;

/** What to tell the user of a failure that no check foresaw. */
public final class Crashes {
    private static final long MIB = 1 << 20;

    private Crashes() {}

    /** Returns what to do, if the failure was for want of memory. */
    public static Optional<String> outOfMemory(Throwable failure) {
        // A worker thread's failure arrives wrapped.
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                long heapMib = Runtime.getRuntime().maxMemory() / MIB;
                return Optional.of(Text.format(
                        "out of memory with a heap of %,d MiB; allow more, as with IBTWIN_JAVA_OPTS=-Xmx%dg",
                        heapMib, Math.ceilDiv(2 * heapMib, 1024)));
            }
        }
        return Optional.empty();
    }

    /** Returns a line for a server's client, and hands a bug on. */
    public static String explain(Throwable failure, Consumer<Throwable> bugs) {
        return outOfMemory(failure).orElseGet(() -> {
            bugs.accept(failure);
            return "this is a bug in ibtwin; please report it with what the server printed";
        });
    }
}
