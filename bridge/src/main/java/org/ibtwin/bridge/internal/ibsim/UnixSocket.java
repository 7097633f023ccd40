package org.ibtwin.bridge.internal.ibsim;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A Unix datagram socket in the abstract namespace that never blocks, and learns who sent each datagram. */
final class UnixSocket implements AutoCloseable {
    /**
     * A datagram, and what the kernel says of its origin.
     *
     * @param sender the name of the socket that sent it, or "" if that has none
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Received(byte[] bytes, String sender, int pid, int uid) {}

    /** Longer datagrams are cut to this, which no valid one reaches. */
    private static final int MOST_BYTES = 512;

    private static final short AF_UNIX = 1;
    private static final int SOCK_DGRAM = 2;
    private static final int SOL_SOCKET = 1;
    private static final int SO_PASSCRED = 16;

    // struct sockaddr_un: the family, a zero byte, the name, and a zero byte that libumad2sim counts as part of it.
    private static final int ADDRESS_BYTES = 110;
    private static final int NAME = 3;
    private static final int AROUND_NAME = 4;

    // struct msghdr.
    private static final int HEADER_BYTES = 56;
    private static final int MSG_NAME = 0;
    private static final int MSG_NAMELEN = 8;
    private static final int MSG_IOV = 16;
    private static final int MSG_IOVLEN = 24;
    private static final int MSG_CONTROL = 32;
    private static final int MSG_CONTROLLEN = 40;

    // struct cmsghdr with a struct ucred. With no room for more, the kernel drops any descriptors that were sent along.
    private static final int CREDENTIALS_BYTES = 32;
    private static final int UCRED_PID = 16;
    private static final int UCRED_UID = 20;

    private final int descriptor = Libc.SOCKET.require(AF_UNIX, SOCK_DGRAM | Libc.NONBLOCK_CLOEXEC, 0);

    UnixSocket() {
        try (Arena arena = Arena.ofConfined()) {
            long on = arena.allocateFrom(JAVA_INT, 1).address();
            Libc.SETSOCKOPT.require(descriptor, SOL_SOCKET, SO_PASSCRED, on, Integer.BYTES);
        }
    }

    int descriptor() {
        return descriptor;
    }

    /** Returns false if the name is taken. */
    boolean bind(String name) {
        return withAddress(Libc.BIND, name) == 0;
    }

    /** From now on talks only to that socket. Returns false if there is none, or it talks only to another. */
    boolean connect(String name) {
        return withAddress(Libc.CONNECT, name) == 0;
    }

    /** Tells whether a socket has this name, without sending it anything. This may connect to it. */
    boolean finds(String name) {
        return withAddress(Libc.CONNECT, name) != -Libc.ECONNREFUSED;
    }

    /** Sends to the connected socket. Returns false if that must wait; a datagram for a closed socket is gone. */
    boolean send(byte[] bytes) {
        try (Arena arena = Arena.ofConfined()) {
            long buffer = arena.allocateFrom(JAVA_BYTE, bytes).address();
            return Libc.SENDTO.call(descriptor, buffer, bytes.length) != -Libc.EAGAIN;
        }
    }

    /** Sends if that is possible at once. */
    void sendTo(String name, byte[] bytes) {
        try (Arena arena = Arena.ofConfined()) {
            long buffer = arena.allocateFrom(JAVA_BYTE, bytes).address();
            MemorySegment address = address(arena, name);
            Libc.SENDTO.call(descriptor, buffer, bytes.length, 0, address.address(), address.byteSize());
        }
    }

    /** Returns the next datagram, or null if none waits. */
    @Nullable
    Received receive() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(MOST_BYTES);
            MemorySegment address = arena.allocate(ADDRESS_BYTES);
            MemorySegment credentials = arena.allocate(CREDENTIALS_BYTES, Long.BYTES);
            credentials.set(JAVA_INT, UCRED_UID, -1);
            MemorySegment header = arena.allocate(HEADER_BYTES, Long.BYTES);
            header.set(ADDRESS, MSG_NAME, address);
            header.set(JAVA_INT, MSG_NAMELEN, ADDRESS_BYTES);
            header.set(ADDRESS, MSG_IOV, arena.allocateFrom(JAVA_LONG, buffer.address(), MOST_BYTES));
            header.set(JAVA_LONG, MSG_IOVLEN, 1);
            header.set(ADDRESS, MSG_CONTROL, credentials);
            header.set(JAVA_LONG, MSG_CONTROLLEN, CREDENTIALS_BYTES);
            int length = Libc.RECVMSG.call(descriptor, header.address(), 0);
            if (length < 0) {
                return null;
            }
            int nameLength = Math.max(0, header.get(JAVA_INT, MSG_NAMELEN) - AROUND_NAME);
            return new Received(
                    buffer.asSlice(0, length).toArray(JAVA_BYTE),
                    new String(address.asSlice(NAME, nameLength).toArray(JAVA_BYTE), ISO_8859_1),
                    credentials.get(JAVA_INT, UCRED_PID),
                    credentials.get(JAVA_INT, UCRED_UID));
        }
    }

    @Override
    public void close() {
        Libc.CLOSE.call(descriptor);
    }

    private int withAddress(Libc function, String name) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment address = address(arena, name);
            return function.call(descriptor, address.address(), address.byteSize());
        }
    }

    private static MemorySegment address(Arena arena, String name) {
        MemorySegment address = arena.allocate(name.length() + (long) AROUND_NAME, Short.BYTES);
        address.set(JAVA_SHORT, 0, AF_UNIX);
        address.setString(NAME, name, ISO_8859_1);
        return address;
    }
}
