package org.ibtwin.twin.internal.emulation;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.ibtwin.fabric.Notice;

/**
 * The programs that have connected, and the {@code sys-PID} folder that the shim makes in the working folder of each.
 * A program that is killed leaves that behind. Thread-safe.
 */
final class ToolProcesses {
    private final Consumer<Notice> notices;
    private final Set<ProcessHandle> processes = new HashSet<>();
    private final Map<ProcessHandle, Path> folders = new HashMap<>();

    ToolProcesses(Consumer<Notice> notices) {
        this.notices = notices;
    }

    /** The shim connects before it makes its folder, so one that exists already is not its own. */
    synchronized void add(ProcessHandle process) {
        processes.add(process);
        Processes.workingFolder(process).ifPresent(working -> {
            Path folder = working.resolve("sys-" + process.pid());
            if (Files.notExists(folder, LinkOption.NOFOLLOW_LINKS)) {
                folders.put(process, folder);
            }
            if (!Files.isWritable(working)) {
                notices.accept(new Notice(
                        "folder-not-writable",
                        Processes.name(process) + " will find no adapter, since libumad2sim cannot write in " + working
                                + "; run it in another folder"));
            }
        });
    }

    synchronized List<ProcessHandle> running() {
        return processes.stream().filter(Processes::isRunning).toList();
    }

    /** Forgets the programs that have ended, and removes what they left. */
    synchronized void tidy() {
        for (ProcessHandle process : List.copyOf(processes)) {
            if (!Processes.isRunning(process)) {
                processes.remove(process);
                Path folder = folders.remove(process);
                if (folder != null) {
                    Folders.remove(folder, notices);
                }
            }
        }
    }
}
