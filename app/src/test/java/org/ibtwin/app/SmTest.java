package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Ibsim;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs {@code sm} as a process of its own under the shim, against the real ibsim and the real tools. */
class SmTest {
    private static final int PATIENCE_SECONDS = 120;

    private final Fabric cold = withoutLids(Fabrics.fatTree3(4, "4xEDR"));
    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path folder;

    private Ibsim ibsim;

    @BeforeEach
    void powerOn() throws Exception {
        ibsim = Ibsim.start(Dumps.of(cold, folder), folder);
    }

    @AfterEach
    void powerOff() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
        ibsim.close();
    }

    @Test
    void oneRunBringsTheSubnetUpAndASecondChangesNothing() throws Exception {
        assertThat(sm("--once", "--explain").succeeded().out()).contains("routed with the auto engine", "subnet up");

        assertThat(tool("iblinkinfo")).contains("Active/").doesNotContain("Initialize/", "Armed/");
        Fabric found = discover();
        assertThat(found.endPorts())
                .map(Port::lid)
                .hasSize(36)
                .doesNotContain(0)
                .doesNotHaveDuplicates();
        Routes routes =
                Routes.onOneLane(TablesReader.read(ibsim.run("dump_fts"), found).tables());
        assertThat(Verification.of(routes).isSound()).isTrue();
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("sys-"));

        String tables = tool("dump_fts");
        String links = tool("iblinkinfo");
        assertThat(sm("--dry-run", "--json").json().required("changes"))
                .flatMap(change -> List.of(change.required("what").asString().split(", ", -1)))
                .as("only what ibsim does not store")
                .allMatch(what -> what.startsWith("M_Key lease") || what.startsWith("subnet time-out"));
        assertThat(sm("--once", "--explain").succeeded().out())
                .contains("36 kept, 0 restored, 0 new", "0 unicast", "0 armed, 0 activated");
        assertThat(tool("dump_fts")).isEqualTo(tables);
        assertThat(tool("iblinkinfo")).isEqualTo(links);
    }

    @Test
    void aDryRunTellsWhatItWouldChangeAndLeavesAllAsItWas() throws Exception {
        String before = tool("iblinkinfo") + tool("smpquery", "-D", "portinfo", "0");

        JsonNode result = sm("--dry-run", "--json").succeeded().json();

        assertThat(result.required("sets").asInt()).isZero();
        assertThat(result.required("changes"))
                .anyMatch(change -> change.toString().contains("LID 0 -> "));
        assertThat(tool("iblinkinfo") + tool("smpquery", "-D", "portinfo", "0")).isEqualTo(before);
        assertThat(folder.resolve("state")).doesNotExist();
    }

    @Test
    void portsGetTheirSavedLidsAfterAPowerCut() throws Exception {
        Port host = cold.hostPorts().getLast();
        Path saved = Files.createDirectory(folder.resolve("state")).resolve("guid2lid");
        String entry = Guids.format(host.guid()) + " 0x0123 0x0123\n";
        Files.writeString(saved, entry);

        sm("--once").succeeded();

        assertThat(discover().hostPorts().getLast().lid()).isEqualTo(0x123);
        assertThat(Files.readAllLines(saved)).contains(entry.strip()).hasSize(2 * 36);
    }

    @Test
    void aRunningManagerAnswersTheToolsAndStopsCleanly() throws Exception {
        Path config = Files.writeString(folder.resolve("opensm.conf"), "sm_priority 9\nperfmgr TRUE\n");
        Process manager = start("--config", config);
        BufferedReader log = manager.inputReader(UTF_8);
        assertThat(log.lines().anyMatch(line -> line.startsWith("subnet up"))).isTrue();
        List<Port> hosts = discover().hostPorts();
        Port far = hosts.getLast();
        String lid = Integer.toString(far.lid());

        assertThat(tool("sminfo")).contains("priority 9", "SMINFO_MASTER");
        assertThat(tool("saquery", "-c")).containsPattern("Class version\\.+2");
        assertThat(tool("saquery", "NR", lid))
                .contains(Guids.format(far.guid()), far.node().description());
        assertThat(tool("saquery", "PIR", lid)).containsPattern("LinkState:\\.+Active");
        assertThat(tool("saquery", "LR", lid))
                .containsPattern("ToLID\\.+" + far.peer().lid() + "\\b");
        assertThat(tool("saquery", "SWIR", Integer.toString(far.peer().lid()))).containsPattern("LinearFDBTop\\.+0x24");
        assertThat(tool("saquery", "SMIR")).containsPattern("Priority\\.+9");
        assertThat(tool("saquery", "-g")).contains("ff12:401b:ffff::ffff:ffff");
        assertThat(tool("saquery", "--src-to-dst", hosts.getFirst().lid() + ":" + lid))
                .containsPattern("dlid\\.+" + lid + "\\b")
                .containsPattern("rate\\.+0x90");
        assertThat(tool("saquery", "NR")).as("what fits through the shim").containsOnlyOnce("NodeRecord dump");
        assertThat(tool("smpquery", "-G", "nodedesc", Guids.format(far.guid())))
                .contains(far.node().description());

        manager.toHandle().destroy();
        assertThat(log.lines()).last().asString().startsWith("stopped");
        assertThat(manager.waitFor()).isZero();
        assertThat(folder.resolve("sm.err")).content().contains("ignored 1 option: perfmgr");
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("sys-"));
        assertThat(tool("smpquery", "-D", "portinfo", "0")).doesNotContain("IsSM\n");
    }

    @Test
    void aLogThatCannotBeWrittenDoesNotStopTheBringUp() throws Exception {
        Process manager = start("--once");
        manager.getInputStream().close();

        assertThat(manager.waitFor()).isEqualTo(ExitStatus.CLOSED_PIPE.code());
        assertThat(tool("iblinkinfo")).contains("Active/").doesNotContain("Initialize/", "Armed/");
    }

    @Test
    void aMissingDeviceGetsTheCandidates() throws Exception {
        Run run = sm("--once", "--device", "absent0");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("there is no device 'absent0'; choose among ibsim0");
    }

    private Run sm(Object... arguments) throws Exception {
        Process process = start(arguments);
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, Files.readString(folder.resolve("sm.err")));
    }

    private Process start(Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(Run.ownProcess());
        command.addAll(List.of("sm", "--state", "state"));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        Process process = ibsim.client(command)
                .redirectError(folder.resolve("sm.err").toFile())
                .start();
        started.add(process);
        CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS).execute(process::destroyForcibly);
        return process;
    }

    private String tool(String name, String... arguments) throws Exception {
        return Files.readString(ibsim.run(name, arguments));
    }

    private Fabric discover() throws Exception {
        return FabricReader.read(ibsim.run("ibnetdiscover")).fabric();
    }

    private static Fabric withoutLids(Fabric fabric) {
        FabricBuilder copy = fabric.toBuilder();
        fabric.endPorts().forEach(port -> copy.node(port.node().index()).lid(port.number(), 0, 0));
        return copy.build();
    }
}
