package org.ibtwin.twin.internal.emulation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;

/**
 * Where programs run against an {@link Emulation}: their environment, and a private temporary folder. Closing it ends
 * them, as closing a terminal would. That also happens when a signal ends the JVM.
 *
 * <p>The shim is preloaded into every program, and wakes only in one that looks for an adapter. Wrappers for the known
 * tools would let a script that says {@code /usr/sbin/ibportstate} reach the machine's real fabric.
 */
public final class Workbench implements AutoCloseable {
    private static final String SOCKET_VARIABLE = "IBSIM_SOCKNAME";
    private static final List<String> TOOL_FOLDERS = List.of("/usr/local/sbin", "/usr/sbin", "/sbin");

    private final Emulation emulation;
    private final Path shim;
    private final Consumer<Notice> notices;
    private final Path folder;
    private final Thread atExit = new Thread(this::tidyUp, "ibtwin-tidy-up");
    private final List<Process> started = new ArrayList<>();
    private boolean closed;

    private Workbench(Emulation emulation, Path shim, Consumer<Notice> notices) throws IOException {
        this.emulation = emulation;
        this.shim = shim;
        this.notices = notices;
        this.folder = Files.createTempDirectory("ibtwin-").toAbsolutePath();
    }

    /** The workbench takes over the emulation, and closes it. */
    public static Workbench open(Emulation emulation, Path shim, Consumer<Notice> notices) {
        Workbench bench = null;
        try {
            bench = new Workbench(emulation, shim, notices);
            Runtime.getRuntime().addShutdownHook(bench.atExit);
            bench.furnish();
            return bench;
        } catch (IOException e) {
            if (bench != null) {
                bench.close();
            }
            emulation.close();
            throw unusableFolder(e);
        }
    }

    public static InputException unusableFolder(IOException cause) {
        return new InputException(
                "cannot use the folder for temporary files: " + cause.getMessage()
                        + "; name another, as with IBTWIN_JAVA_OPTS=-Djava.io.tmpdir=$HOME",
                cause);
    }

    /** Returns the temporary folder, which only this user can enter. */
    public Path folder() {
        return folder;
    }

    /** Puts a program on the PATH that runs a command, with its own arguments added. */
    public void addProgram(String name, List<String> command) throws IOException {
        Path script = folder.resolve("bin").resolve(name);
        String words = command.stream().map(Workbench::quoted).collect(Collectors.joining(" "));
        Files.writeString(script, "#!/bin/sh\nexec " + words + " \"$@\"\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        if (!Files.isExecutable(script)) {
            throw new IOException("programs in " + folder.getParent() + " may not be run");
        }
    }

    /** Prepares a command. As in a shell, it may start with {@code NAME=VALUE}, and an unknown one ends with 127. */
    public ProcessBuilder command(List<String> words) {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of("/usr/bin/env", "--"), words.stream()).toList());
        Map<String, String> environment = builder.environment();
        environment.put("PATH", folder.resolve("bin") + ":" + String.join(":", searchPath()));
        environment.merge("LD_PRELOAD", shim.toString(), (others, ours) -> ours + ":" + others);
        environment.put(SOCKET_VARIABLE, emulation.socketName());
        environment.remove("IBSIM_SERVER_NAME");
        // Without this variable the shim prints a warning in each run.
        environment.put("SIM_HOST", "");
        environment.put("OSM_CACHE_DIR", folder.toString());
        environment.put("OSM_TMP_DIR", folder.toString());
        return builder;
    }

    /** Prepares the user's shell. The prompt of bash then shows that the tools do not reach a real fabric. */
    public ProcessBuilder shell() throws IOException {
        String shell = System.getenv().getOrDefault("SHELL", "");
        if (!shell.endsWith("/bash")) {
            return command(List.of(shell.isEmpty() ? "/bin/sh" : shell));
        }
        Path startUp = Files.writeString(folder.resolve("bashrc"), """
                [ -f ~/.bashrc ] && . ~/.bashrc
                PATH=%s:$PATH
                PS1="(ibtwin) $PS1"
                """.formatted(quoted(folder + "/bin")));
        return command(List.of(shell, "--rcfile", startUp.toString()));
    }

    public synchronized Process start(ProcessBuilder command) throws IOException {
        if (closed) {
            throw new IOException("the emulation has ended");
        }
        started.add(command.start());
        return started.getLast();
    }

    @Override
    public void close() {
        tidyUp();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException _) {
            // The JVM is ending already.
        }
    }

    /** OpenSM would otherwise follow the machine's settings, and write to its log. The user's own options still win. */
    private void furnish() throws IOException {
        Files.createDirectory(folder.resolve("bin"));
        String settings = "partition_config_file " + folder.resolve("partitions.conf") + "\n";
        Path configuration = Files.writeString(folder.resolve("opensm.conf"), settings);
        for (String toolFolder : searchPath()) {
            Path opensm = Path.of(toolFolder, "opensm").toAbsolutePath();
            if (Files.isRegularFile(opensm) && Files.isExecutable(opensm)) {
                String log = folder.resolve("opensm.log").toString();
                addProgram("opensm", List.of(opensm.toString(), "-F", configuration.toString(), "-f", log));
                return;
            }
        }
    }

    /** The emulation goes last, since a tool that ends waits for its farewell to be answered. */
    private synchronized void tidyUp() {
        if (!closed) {
            closed = true;
            Processes.end(this::programs);
            emulation.close();
            Folders.remove(folder, notices);
        }
    }

    private List<ProcessHandle> programs() {
        List<ProcessHandle> programs = new ArrayList<>(emulation.runningTools());
        started.stream().filter(Process::isAlive).map(Process::toHandle).forEach(programs::add);
        programs.addAll(Processes.inOurSessionWith(SOCKET_VARIABLE + "=" + emulation.socketName()));
        return programs.stream().distinct().toList();
    }

    private static List<String> searchPath() {
        String path = System.getenv().getOrDefault("PATH", "/usr/bin:/bin");
        return Stream.concat(Stream.of(path.split(":")), TOOL_FOLDERS.stream())
                .distinct()
                .toList();
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
