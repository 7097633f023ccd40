package org.ibtwin.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The real ibsim with one fabric loaded, on a socket name of its own, for the real tools to run against. The calling
 * test is skipped if a program is not installed.
 */
public final class Ibsim implements AutoCloseable {
    /** Clients wait for ever on a simulator that has died. */
    private static final Duration TIME_LIMIT = Duration.ofMinutes(2);

    private static final Duration POLL = Duration.ofMillis(20);
    private static final Pattern PROMPT = Pattern.compile("sim> ");
    private static final Pattern HEADING = Pattern.compile("(?m)^(?:Switch|Ca|Hca|Rt)\\s+(\\d+)");

    /** Errors, information and routing. The last makes OpenSM dump its tables. */
    private static final String LOG_FLAGS = "0x43";

    private final Path folder;
    private final String socketName = "ibtwin-" + UUID.randomUUID().toString().substring(0, 8);
    private final Process simulator;
    private int runs;
    private int commands;

    private interface Condition {
        boolean holds() throws IOException;
    }

    private Ibsim(Path netFile, Path folder) throws IOException {
        this.folder = folder.toAbsolutePath();
        List<MatchResult> headings = HEADING.matcher(read(netFile)).results().toList();
        int portCount = headings.stream()
                .mapToInt(heading -> Integer.parseInt(heading.group(1)) + 1)
                .sum();
        String nodes = Integer.toString(headings.size() + 1);
        String ports = Integer.toString(portCount + 1);
        String net = netFile.toAbsolutePath().toString();
        Files.createDirectories(cache());
        // Its standard input stays an open pipe: ibsim spins once that ends.
        simulator = process(List.of(program("ibsim"), "-s", "-N", nodes, "-S", nodes, "-P", ports, net))
                .redirectErrorStream(true)
                .redirectOutput(file("ibsim.log").toFile())
                .start();
    }

    /** Loads a net file or a dump. Tools run in {@code folder}, and are attached to the file's first node. */
    public static Ibsim start(Path netFile, Path folder) throws IOException, InterruptedException {
        Ibsim ibsim = new Ibsim(netFile, folder);
        boolean listening = false;
        try {
            ibsim.awaitSocket();
            listening = true;
            return ibsim;
        } finally {
            if (!listening) {
                ibsim.close();
            }
        }
    }

    /** Returns a file of the folder, such as {@code opensm-lfts.dump}, {@code opensm.fdbs} or {@code opensm-subnet.lst}. */
    public Path file(String name) {
        return folder.resolve(name);
    }

    /** Returns OpenSM's cache folder. A {@code guid2lid} put there fixes the LIDs. */
    public Path cache() {
        return file("cache");
    }

    /** Runs a tool against the fabric, and returns the file that holds its standard output. It must succeed. */
    public Path run(String tool, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(program("ibsim-run"), program(tool)));
        command.addAll(List.of(arguments));
        Path output = file(tool + "-" + ++runs + ".out");
        assertEquals(0, execute(command, output), tool + " failed: " + read(errorsOf(output)));
        return output;
    }

    /** Types a command at the simulator's console, and waits for its next prompt. */
    public void console(String command) throws IOException, InterruptedException {
        await(() -> prompts() > commands, "prompt");
        simulator.getOutputStream().write((command + "\n").getBytes(StandardCharsets.ISO_8859_1));
        simulator.getOutputStream().flush();
        commands++;
        await(() -> prompts() > commands, "prompt");
    }

    /** Prepares any command to run under the shim. The caller starts it, and ends it. */
    public ProcessBuilder client(List<String> command) {
        List<String> all = new ArrayList<>(List.of(program("ibsim-run")));
        all.addAll(command);
        return process(all);
    }

    /**
     * Lets OpenSM bring the subnet up once and dump its tables into the folder. Fails if it falls back to another
     * engine, which only its log tells.
     */
    public void route(String engine, String... arguments) throws IOException, InterruptedException {
        Path log = file("opensm.log");
        // An empty configuration keeps that of the machine out.
        Path configuration = Files.writeString(file("opensm.conf"), "");
        List<String> all = new ArrayList<>(List.of("--once", "--erase_log_file", "-d2", "-D", LOG_FLAGS, "-R", engine));
        all.addAll(
                List.of("-F", configuration.toString(), "-f", log.toString(), "--dump_files_dir", folder.toString()));
        all.addAll(List.of(arguments));
        run("opensm", all.toArray(String[]::new));
        String text = read(log);
        assertTrue(text.contains("SUBNET UP"), text);
        assertTrue(text.contains(" " + engine + " tables configured on all switches"), text);
    }

    /** Returns ibdmchk's report on the tables of the last {@link #route}. {@code -a} adds the paths to switches. */
    public String ibdmchk(String... arguments) throws IOException, InterruptedException {
        // It may crash after its verdict, so its output goes unbuffered and its status means nothing.
        List<String> command = new ArrayList<>(List.of(program("stdbuf"), "-oL", program("ibdmchk")));
        command.addAll(List.of("-s", "opensm-subnet.lst", "-f", "opensm.fdbs", "-m", "opensm.mcfdbs"));
        command.addAll(List.of(arguments));
        Path output = file("ibdmchk.out");
        execute(command, output);
        return read(output);
    }

    @Override
    public void close() {
        simulator.destroyForcibly().onExit().join();
    }

    private long prompts() throws IOException {
        return PROMPT.matcher(read(file("ibsim.log"))).results().count();
    }

    private void awaitSocket() throws IOException, InterruptedException {
        await(() -> read(Path.of("/proc/net/unix")).contains("@" + socketName + ":ctl"), "start");
    }

    private void await(Condition condition, String deed) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(TIME_LIMIT);
        while (!condition.holds()) {
            boolean mayYet = simulator.isAlive() && Instant.now().isBefore(deadline);
            assertTrue(mayYet, "ibsim did not " + deed + ": " + read(file("ibsim.log")));
            Thread.sleep(POLL);
        }
    }

    private int execute(List<String> command, Path output) throws IOException, InterruptedException {
        Process process = process(command)
                .redirectOutput(output.toFile())
                .redirectError(errorsOf(output).toFile())
                .start();
        try {
            assertTrue(process.waitFor(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS), command + " took too long");
            return process.exitValue();
        } finally {
            process.destroyForcibly();
        }
    }

    private ProcessBuilder process(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        // ibsim-run loses the shim if this is set, and the tool would then talk to the machine's real adapters.
        builder.environment().remove("LD_PRELOAD");
        builder.environment().put("IBSIM_SOCKNAME", socketName);
        builder.environment().put("OSM_TMP_DIR", folder.toString());
        builder.environment().put("OSM_CACHE_DIR", cache().toString());
        return builder;
    }

    private static String program(String name) {
        return Programs.find(name).toString();
    }

    private static Path errorsOf(Path output) {
        return output.resolveSibling(output.getFileName() + ".err");
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }
}
