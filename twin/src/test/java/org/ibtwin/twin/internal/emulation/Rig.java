package org.ibtwin.twin.internal.emulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Programs;

/** An emulation, and a folder in which the real tools run against it. */
final class Rig implements AutoCloseable {
    record Outcome(int status, String out, String err) {}

    private static final Duration LIMIT = Duration.ofMinutes(2);

    final List<Notice> notices = new CopyOnWriteArrayList<>();
    final Emulation emulation;
    final Workbench bench;
    private final Path folder;

    private Rig(Fabric fabric, Optional<EmulationOptions.Manager> manager, Path folder) {
        Programs.find("ibsim-run");
        Programs.find("ibnetdiscover");
        this.folder = folder;
        EmulationOptions options = new EmulationOptions(Optional.empty(), manager, SimulationSettings.defaults());
        emulation = Emulation.start(fabric, options, notices::add);
        bench = Workbench.open(emulation, Shim.find(), notices::add);
    }

    static Rig managed(Fabric fabric, Path folder) {
        return managed(fabric, 0, folder);
    }

    static Rig managed(Fabric fabric, int priority, Path folder) {
        return new Rig(
                fabric,
                Optional.of(new EmulationOptions.Manager(
                        Optional.empty(), priority, Optional.empty(), Optional.empty(), _ -> {})),
                folder);
    }

    static Rig unmanaged(Fabric fabric, Path folder) {
        return new Rig(fabric, Optional.empty(), folder);
    }

    /** Reads a number from a line such as {@code Lid:......7}. */
    static long field(String output, String name) {
        Matcher line = Pattern.compile("(?m)^\\s*" + name + ":?\\.+(\\w+)").matcher(output);
        assertThat(line.find()).as("%s in %s", name, output).isTrue();
        return Long.decode(line.group(1));
    }

    /** Returns the output of a command that must succeed without a complaint. Its words hold no spaces. */
    String run(String command) {
        Outcome outcome = attempt(command);
        assertThat(outcome.err()).as(command).isEmpty();
        assertThat(outcome.status()).as(command + "\n" + outcome.out()).isZero();
        return outcome.out();
    }

    Outcome attempt(String command) {
        try {
            Path out = Files.createTempFile(bench.folder(), "out", "");
            Path err = Files.createTempFile(bench.folder(), "err", "");
            Process process = bench.start(
                    prepare(command.split(" ")).redirectOutput(out.toFile()).redirectError(err.toFile()));
            int status = process.onExit()
                    .orTimeout(LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .join()
                    .exitValue();
            return new Outcome(
                    status, new String(Files.readAllBytes(out), UTF_8), new String(Files.readAllBytes(err), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts a program whose output does not matter. */
    Process start(String... words) throws IOException {
        return bench.start(prepare(words).redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD));
    }

    void await(Predicate<LiveTwin> condition) {
        assertThat(emulation.await(condition, LIMIT))
                .as(() -> emulation.status().toString())
                .isTrue();
    }

    void awaitStatus(Predicate<EmulationStatus> condition) {
        await(twin -> condition.test(emulation.statusOf(twin)));
    }

    @Override
    public void close() {
        bench.close();
    }

    private ProcessBuilder prepare(String... words) {
        return bench.command(List.of(words)).directory(folder.toFile());
    }
}
