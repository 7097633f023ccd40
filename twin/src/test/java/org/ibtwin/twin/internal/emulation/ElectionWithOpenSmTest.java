package org.ibtwin.twin.internal.emulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.ibtwin.bridge.internal.ibsim.IbsimServer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.manager.internal.Role;
import org.ibtwin.manager.internal.SubnetManager;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.sim.internal.Attachment;
import org.ibtwin.sim.internal.ManagementPlane;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Programs;
import org.ibtwin.wire.internal.PortState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our manager and the real OpenSM on one subnet, whose time roughly follows the wall clock. */
class ElectionWithOpenSmTest {
    private static final Duration LIMIT = Duration.ofMinutes(1);
    private static final long SLICE_PS = 2_000_000_000L;

    private final Path opensm = Programs.find("opensm");
    private final Path ibsimRun = Programs.find("ibsim-run");
    private final Fabric fabric = Fabrics.fatTree2(4, "4xEDR");
    private final Port ourPort = fabric.hostPorts().getFirst();
    private final Port theirPort = fabric.hostPorts().getLast();
    private final Subnet subnet = Subnet.withoutLids(fabric);
    private final ManagementPlane plane = new ManagementPlane(subnet);
    private final IbsimServer server = new IbsimServer(
            new ToolPorts(plane, NodeLookup.of(fabric), theirPort, new ToolProcesses(_ -> {}), _ -> {}));
    private final List<String> ourLog = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        killOpenSm();
        server.close();
    }

    @Test
    void oursHandsOverToABetterOpenSmAndTakesOverWhenThatIsKilled() throws IOException {
        SubnetManager ours = manager(1);
        plane.host(ourPort, true, ours);
        await(() -> isRunBy(ourPort));
        List<Integer> lids = lids();

        startOpenSm(5);
        await(() ->
                isRunBy(theirPort) && ours.role() == Role.STANDBY && theirLog().contains("SUBNET UP"));
        assertThat(ourLog).anyMatch(line -> line.startsWith("now standby: handed over"));

        killOpenSm();
        await(() -> isRunBy(ourPort) && ours.isIdle());
        assertThat(lids()).isEqualTo(lids);
        assertThat(Verification.of(Routes.onOneLane(subnet.snapshot())).isSound())
                .isTrue();
    }

    @Test
    void openSmHandsOverToABetterOneOfOursAndTakesOverWhenThatIsKilled() throws IOException {
        startOpenSm(1);
        await(() -> isRunBy(theirPort) && theirLog().contains("SUBNET UP"));
        List<Integer> lids = lids();

        Attachment ours = plane.host(ourPort, true, manager(5));
        await(() -> isRunBy(ourPort) && theirLog().contains("Entering STANDBY state"));
        assertThat(ourLog).anyMatch(line -> line.endsWith("has handed over"));

        ours.close();
        await(() -> isRunBy(theirPort));
        assertThat(lids()).isEqualTo(lids);
    }

    @Test
    void aLesserOpenSmStandsBy() throws IOException {
        SubnetManager ours = manager(5);
        plane.host(ourPort, true, ours);
        await(() -> isRunBy(ourPort));
        startOpenSm(1);
        await(() -> theirLog().contains("Entering STANDBY state")
                && ours.snapshot().orElseThrow().managers().size() == 2);
        assertThat(isRunBy(ourPort)).isTrue();
    }

    @Test
    void aLesserOneOfOursStandsByAndSetsNothing() throws IOException {
        startOpenSm(5);
        await(() -> isRunBy(theirPort));
        SubnetManager ours = manager(1);
        plane.host(ourPort, true, ours);
        await(() -> ours.role() == Role.STANDBY);
        long gets = ours.counts().gets();
        await(() -> ours.counts().gets() > gets + ours.options().pollRetries());
        assertThat(ours.counts().sets()).isZero();
        assertThat(isRunBy(theirPort)).isTrue();
    }

    private SubnetManager manager(int priority) {
        ManagerOptions options = ManagerOptions.defaults()
                .withPriority(priority)
                .withSweepInterval(Duration.ofSeconds(1))
                .withPollInterval(Duration.ofMillis(100))
                .withPollRetries(10);
        return new SubnetManager(options, (_, event) -> ourLog.add(event.text()));
    }

    private void startOpenSm(int priority) throws IOException {
        String settings = """
                sm_priority %d
                sweep_interval 1
                sminfo_polling_timeout 200
                polling_retry_number 4
                force_log_flush TRUE
                log_file opensm.log
                partition_config_file none.conf
                """.formatted(priority);
        Files.writeString(folder.resolve("opensm.conf"), settings);
        Files.writeString(folder.resolve("opensm.log"), "");
        ProcessBuilder command = new ProcessBuilder(ibsimRun.toString(), opensm.toString(), "-F", "opensm.conf")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        // These would make ibsim-run lose the shim, or the shim pick another server or port.
        command.environment().keySet().removeAll(Set.of("LD_PRELOAD", "IBSIM_SERVER_NAME", "SIM_HOST"));
        command.environment().put("IBSIM_SOCKNAME", server.socketName());
        command.environment().put("OSM_CACHE_DIR", folder.toString());
        command.environment().put("OSM_TMP_DIR", folder.toString());
        processes.add(command.start());
    }

    private void killOpenSm() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    /** A stall of this process lets no time pass, so it cannot make OpenSM look dead. */
    private void await(BooleanSupplier condition) {
        Instant end = Instant.now().plus(LIMIT);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now())
                    .as(() -> String.join("\n", ourLog) + "\n" + theirLog())
                    .isBefore(end);
            server.await(2);
            server.serve();
            plane.runUntil(plane.nowPs() + SLICE_PS);
        }
    }

    private boolean isRunBy(Port master) {
        return subnet.lid(master) != Lids.NONE
                && fabric.endPorts().stream().allMatch(port -> subnet.smLid(port) == subnet.lid(master))
                && fabric.ports().stream().allMatch(port -> !port.isLinked() || subnet.state(port) == PortState.ACTIVE);
    }

    private List<Integer> lids() {
        return fabric.endPorts().stream().map(subnet::lid).toList();
    }

    private String theirLog() {
        Path log = folder.resolve("opensm.log");
        try {
            return Files.exists(log) ? Files.readString(log, ISO_8859_1) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
