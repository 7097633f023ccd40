package org.ibtwin.bridge.internal.umad;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.ibtwin.fabric.InputException;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.SaTable;
import org.jspecify.annotations.Nullable;

/**
 * A port of this machine, open for subnet management, administration and counters. One thread uses it.
 *
 * <p>An SMP that gets no answer may come back as its header alone. The upper half of a transaction id is not kept.
 */
public final class UmadPort implements AutoCloseable {
    /** What the opener of a port is to the subnet. */
    public enum Role {
        /** Gets only answers to its own requests, so it can share the port with a running manager. */
        READER,
        /** Also gets traps and the requests of others, and sets the port's IsSM bit. */
        MANAGER
    }

    private static final long ALL_METHODS = -1L;
    private static final int RMPP_VERSION = 1;
    private static final int RMPP_RETRIES = 3;
    private static final int READ_WRITE_NONBLOCK_CLOEXEC = 0x2 | 0x800 | 0x8_0000;
    private static final int ENOSPC = 28;
    private static final int ENODEV = 19;
    private static final int PATH_BYTES = 256;
    private static final int NONE = -1;
    private static final int QUIET_MS = 20;
    private static final Duration LONGEST_DRAIN = Duration.ofSeconds(1);

    private final Libibumad library;
    private final LocalPort port;
    private final int descriptor;
    private final int requestTimeoutMs;
    private final UmadBuffer buffer;
    private final MemorySegment receivedBytes = Arena.ofAuto().allocate(JAVA_INT);
    private final byte[] plainPath;

    /** The administrator must answer on the service level and in the partition that it was asked in. */
    private final Map<Integer, byte[]> pathsByRequesterLid = new HashMap<>();

    private final int[] agentsByClass = new int[MadClass.DIRECTED + 1];
    private int issmDescriptor = NONE;

    private UmadPort(Libibumad library, LocalPort port, Duration requestTimeout) {
        this.library = library;
        this.port = port;
        this.requestTimeoutMs = Math.clamp(requestTimeout.toMillis(), 1, Integer.MAX_VALUE);
        try (Arena arena = Arena.ofConfined()) {
            descriptor = library.call(
                    "umad_open_port", arena.allocateFrom(port.device()).address(), port.number());
        }
        if (descriptor < 0) {
            throw cannotOpen("umad");
        }
        // The header has another size until the first port is open.
        buffer = new UmadBuffer(library.call("umad_size"));
        plainPath = buffer.plainPath();
    }

    /**
     * Opens a port of this machine.
     *
     * @param requestTimeout how long the kernel lets the answer to a request through
     * @throws InputException if the library, the port or the permission is missing, or another manager has the port
     */
    public static UmadPort open(PortChoice choice, Role role, Duration requestTimeout) {
        Libibumad library = new Libibumad();
        UmadPort opened = new UmadPort(library, LocalPort.find(library, choice), requestTimeout);
        try {
            opened.take(role);
            return opened;
        } catch (InputException e) {
            opened.close();
            throw e;
        }
    }

    public LocalPort port() {
        return port;
    }

    /** Sends an SMP, a MAD of the administrator, or a request for counters. The kernel splits a long table into RMPP segments. */
    public void send(Datagram datagram) {
        Mad mad = port.isSimulated() ? SaTable.cutForShim(datagram.mad()) : datagram.mad();
        int lid = datagram.destinationLid();
        byte[] path = mad.isSmp() ? plainPath : pathsByRequesterLid.getOrDefault(lid, plainPath);
        buffer.put(lid, datagram.destinationQp(), path, mad);
        int agent = agentsByClass[mad.managementClass()];
        int timeoutMs = mad.isResponse() ? 0 : requestTimeoutMs;
        int retries = mad.isResponse() ? RMPP_RETRIES : 0;
        // The kernel refuses to send while the link is down, which the sender sees as a loss.
        library.send(descriptor, agent, buffer.memory(), mad.length(), timeoutMs, retries);
    }

    /**
     * Waits for a datagram. Its destination LID is 0, unless it came along a directed route.
     *
     * @return null if none came in time, and now and then earlier
     */
    public @Nullable Datagram receive(int timeoutMs) {
        int result = read(timeoutMs);
        if (result == -ENODEV) {
            throw new InputException(port + " has gone away; start again once its driver is back");
        }
        if (result < 0 || (buffer.hasFailed() && buffer.qp() != 0)) {
            return null;
        }
        // The shim hands back all of a failed request, which could pass for another manager's.
        Mad mad = buffer.mad(buffer.hasFailed() ? Mad.HEADER_BYTES : receivedBytes.get(JAVA_INT, 0));
        int lid = buffer.lid();
        if (!mad.isSmp() && !mad.isResponse()) {
            pathsByRequesterLid.put(lid, buffer.path());
        }
        return new Datagram(lid, lid == Datagram.PERMISSIVE_LID ? lid : 0, buffer.qp(), mad.isSmp() ? 0 : 1, mad);
    }

    @Override
    public void close() {
        if (issmDescriptor != NONE) {
            library.callPreloaded("close", issmDescriptor);
        }
        if (port.isSimulated()) {
            // The shim crashes on a MAD for a closed port, and can hang on one that comes while the process ends.
            drain();
        } else {
            library.call("umad_close_port", descriptor);
        }
    }

    private int read(int timeoutMs) {
        receivedBytes.set(JAVA_INT, 0, buffer.madCapacity());
        int result = library.receive(descriptor, buffer.memory(), receivedBytes, timeoutMs);
        if (result == -ENOSPC) {
            // The kernel has joined segments, and keeps them for a read with this much room.
            buffer.reserve(receivedBytes.get(JAVA_INT, 0));
        }
        return result;
    }

    private void drain() {
        long endNanos = System.nanoTime() + LONGEST_DRAIN.toNanos();
        boolean quiet = false;
        while (!quiet && System.nanoTime() < endNanos) {
            quiet = read(QUIET_MS) < 0;
        }
    }

    private void take(Role role) {
        long smpMethods = 1L << MadMethod.GET | 1L << MadMethod.SET | 1L << MadMethod.TRAP;
        boolean manages = role == Role.MANAGER;
        register(MadClass.DIRECTED, 0, manages ? smpMethods : 0);
        register(MadClass.LID_ROUTED, 0, manages ? smpMethods : 0);
        register(MadClass.ADMINISTRATION, RMPP_VERSION, manages ? ALL_METHODS : 0);
        register(MadClass.PERFORMANCE, 0, 0);
        if (manages) {
            try (Arena arena = Arena.ofConfined()) {
                long path = arena.allocateFrom(deviceFile("issm")).address();
                issmDescriptor = library.callPreloaded("open", path, READ_WRITE_NONBLOCK_CLOEXEC);
            }
            if (issmDescriptor == NONE) {
                throw Files.isWritable(Path.of(deviceFile("issm"))) ? taken() : cannotOpen("issm");
            }
        }
    }

    /** Bit n of {@code methods} asks for the requests with method n. */
    private void register(int managementClass, int rmppVersion, long methods) {
        try (Arena arena = Arena.ofConfined()) {
            long mask = arena.allocateFrom(JAVA_LONG, methods, 0).address();
            int version = MadClass.version(managementClass);
            int agent = library.call("umad_register", descriptor, managementClass, version, rmppVersion, mask);
            if (agent < 0) {
                throw taken();
            }
            agentsByClass[managementClass] = agent;
        }
    }

    /** Returns the port's {@code umad} or {@code issm} file, or "" if the kernel has none. */
    private String deviceFile(String kind) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment path = arena.allocate(PATH_BYTES);
            long name = arena.allocateFrom(port.device()).address();
            library.call("umad_get_issm_path", name, port.number(), path.address(), PATH_BYTES);
            return path.getString(0).replace("issm", kind);
        }
    }

    private InputException cannotOpen(String kind) {
        String file = deviceFile(kind);
        if (file.isEmpty()) {
            return new InputException(port + " has no management device; load it with 'modprobe ib_umad'");
        }
        return new InputException(
                Files.exists(Path.of(file))
                        ? "cannot open " + file + " of " + port + "; run as root, or get read and write access to it"
                        : file + " of " + port + " is missing; in a container, pass /dev/infiniband in");
    }

    private InputException taken() {
        return new InputException("another subnet manager runs on " + port + "; stop it, or choose another port");
    }
}
