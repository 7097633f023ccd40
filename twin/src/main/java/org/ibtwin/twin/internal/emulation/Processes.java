package org.ibtwin.twin.internal.emulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** What Linux tells of other processes, and how to end them. */
final class Processes {
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(5);

    /** In {@code /proc/PID/stat}, counted from the field after the program's name. */
    private static final int SESSION_FIELD = 3;

    private Processes() {}

    /** Returns none for a process that has ended, even if its parent has not yet collected it. */
    static Optional<Path> workingFolder(ProcessHandle process) {
        try {
            return process.isAlive() ? Optional.of(Files.readSymbolicLink(proc(process, "cwd"))) : Optional.empty();
        } catch (IOException ended) {
            return Optional.empty();
        }
    }

    static boolean isRunning(ProcessHandle process) {
        return workingFolder(process).isPresent();
    }

    static String name(ProcessHandle process) {
        return read(process, "comm").strip();
    }

    /**
     * Returns the processes of our terminal session that were started with this {@code NAME=VALUE}. A daemon, such as
     * a terminal multiplexer, has left the session.
     */
    static List<ProcessHandle> inOurSessionWith(String variable) {
        String session = session(ProcessHandle.current());
        return ProcessHandle.allProcesses()
                .filter(process -> session(process).equals(session))
                .filter(process -> List.of(read(process, "environ").split("\0")).contains(variable))
                .toList();
    }

    /** Asks processes to end, and kills those that do not, with any that they have started meanwhile. */
    static void end(Supplier<List<ProcessHandle>> processes) {
        List<ProcessHandle> asked = processes.get();
        if (!asked.isEmpty()) {
            asked.forEach(ProcessHandle::destroy);
            awaitEnd(asked);
            asked.forEach(ProcessHandle::destroyForcibly);
            List<ProcessHandle> late = processes.get();
            late.forEach(ProcessHandle::destroyForcibly);
            awaitEnd(asked);
            awaitEnd(late);
        }
    }

    private static void awaitEnd(List<ProcessHandle> processes) {
        Instant deadline = Instant.now().plus(GRACE);
        while (processes.stream().anyMatch(Processes::isRunning)
                && Instant.now().isBefore(deadline)) {
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static String session(ProcessHandle process) {
        String stat = read(process, "stat");
        return stat.isEmpty() ? "" : stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[SESSION_FIELD];
    }

    private static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(proc(process, file), ISO_8859_1);
        } catch (IOException endedOrAnothers) {
            return "";
        }
    }

    private static Path proc(ProcessHandle process, String file) {
        return Path.of("/proc", Long.toString(process.pid()), file);
    }
}
