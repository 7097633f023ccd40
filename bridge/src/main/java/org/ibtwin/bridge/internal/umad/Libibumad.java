package org.ibtwin.bridge.internal.umad;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import org.ibtwin.fabric.InputException;

/** The functions of libibumad. Arguments are integers and addresses; a negative result is an error number. */
@SuppressWarnings("restricted")
final class Libibumad {
    private static final String FILE = "libibumad.so.3";
    private static final int MOST_ARGUMENTS = 6;
    private static final long RTLD_DEFAULT = 0;

    /** Linking is slow for each new signature. These functions ignore the registers they do not need, so one serves. */
    private static final MethodHandle DOWNCALL = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG));

    private final SymbolLookup library;
    private final MemorySegment send;
    private final MemorySegment receive;

    Libibumad() {
        try {
            // The library must stay for good: the shim calls into it from a thread of its own.
            library = SymbolLookup.libraryLookup(FILE, Arena.global());
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    FILE + " cannot be loaded; install libibumad3 (Debian, Ubuntu) or libibumad (Red Hat)", e);
        }
        send = library.findOrThrow("umad_send");
        receive = library.findOrThrow("umad_recv");
        call("umad_init");
    }

    int call(String function, long... arguments) {
        return (int) invoke(library.findOrThrow(function), arguments);
    }

    /** Calls a function of libc as a C program would, so that a preloaded shim stands in. Java's own lookup misses it. */
    int callPreloaded(String function, long... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment dlsym = Linker.nativeLinker().defaultLookup().findOrThrow("dlsym");
            long address =
                    invoke(dlsym, RTLD_DEFAULT, arena.allocateFrom(function).address());
            return (int) invoke(MemorySegment.ofAddress(address), arguments);
        }
    }

    int send(int descriptor, int agent, MemorySegment buffer, int madBytes, int timeoutMs, int retries) {
        return (int) downcall(send, descriptor, agent, buffer.address(), madBytes, timeoutMs, retries);
    }

    int receive(int descriptor, MemorySegment buffer, MemorySegment madBytes, int timeoutMs) {
        return (int) downcall(receive, descriptor, buffer.address(), madBytes.address(), timeoutMs, 0, 0);
    }

    private static long invoke(MemorySegment function, long... arguments) {
        long[] all = Arrays.copyOf(arguments, MOST_ARGUMENTS);
        return downcall(function, all[0], all[1], all[2], all[3], all[4], all[5]);
    }

    private static long downcall(MemorySegment function, long a, long b, long c, long d, long e, long f) {
        try {
            return (long) DOWNCALL.invokeExact(function, a, b, c, d, e, f);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }
}
