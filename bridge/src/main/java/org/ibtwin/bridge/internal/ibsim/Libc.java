package org.ibtwin.bridge.internal.ibsim;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Locale;

/** The functions of 64-bit Linux that datagram sockets need. The JDK has Unix sockets only for streams. */
@SuppressWarnings("restricted")
enum Libc {
    BIND,
    CLOSE,
    CONNECT,
    EVENTFD,
    GETEUID,
    POLL,
    READ,
    RECVMSG,
    SENDTO,
    SETSOCKOPT,
    SOCKET,
    WRITE;

    static final int EAGAIN = 11;
    static final int ECONNREFUSED = 111;

    /** For a new descriptor: no call on it waits, and no child inherits it. */
    static final int NONBLOCK_CLOEXEC = 0x800 | 0x80000;

    private static final int MOST_ARGUMENTS = 6;
    private static final long ERRNO_OFFSET =
            Linker.Option.captureStateLayout().byteOffset(PathElement.groupElement("errno"));

    /**
     * Linking is slow for each new signature. All of these functions take integers and pointers in up to six
     * registers, and ignore the registers that they do not need, so one signature serves.
     */
    private static final MethodHandle DOWNCALL = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                    Linker.Option.captureCallState("errno"));

    @SuppressWarnings("ImmutableEnumChecker") // An address, with no bytes to write to.
    private final MemorySegment function = Linker.nativeLinker().defaultLookup().findOrThrow(toString());

    /** Returns the function's result, or the negative of {@code errno}. */
    int call(long... arguments) {
        long[] a = Arrays.copyOf(arguments, MOST_ARGUMENTS);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
            int result = (int) DOWNCALL.invokeExact(function, state, a[0], a[1], a[2], a[3], a[4], a[5]);
            return result == -1 ? -state.get(JAVA_INT, ERRNO_OFFSET) : result;
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Makes a call that fails only if the machine has run out of something. */
    int require(long... arguments) {
        int result = call(arguments);
        if (result < 0) {
            throw new UncheckedIOException(new IOException(this + " failed with errno " + -result));
        }
        return result;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
