package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.EXAMPLE;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.testkit.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A command inherits the streams of the process, so most of these start a JVM of their own. */
class EmulateTest {
    @TempDir
    Path working;

    @TempDir
    Path temporary;

    @TempDir
    Path files;

    @BeforeEach
    void requireTools() {
        Programs.find("ibsim-run");
        Programs.find("ibstat");
    }

    @Test
    void aCommandGetsTheInputAndGivesTheOutputAndTheStatus() throws IOException {
        Run run = finish(start("--host", "node20", "--", "sh", "-c", "cat; ibstat -p; exit 42"), "typed\n");
        assertThat(run).isEqualTo(new Run(42, "typed\n0x020000000a001301\n", ""));
    }

    @Test
    void theShellComesWithAHintAndTwinctlChangesTheFabric() throws IOException {
        Path partitions = Files.writeString(files.resolve("partitions.conf"), "compute=0x20 : ALL_CAS=full ;\n");
        Files.writeString(files.resolve("pair.cm"), "Nodes 2\nConnections 1\n0->1 start 0 size 8192\n");
        Run run = finish(
                start(
                        "--explain",
                        "--partitions",
                        partitions.toString(),
                        "--workload=shift",
                        "--size=8",
                        "--ack-timeout=10"),
                """
                twinctl wait job || echo failed with $?
                twinctl partition-add default node32
                twinctl switch-down spine2
                twinctl link-down leaf1:99 || echo refused with $?
                twinctl link-down leaf1:9
                twinctl partition-create storage --pkey 0x10
                twinctl partition-add storage node01 --limited
                cd %s
                twinctl wait sweep --timeout 60s
                twinctl job-start --workload pair.cm --hosts node01,node32
                twinctl wait job
                # A trap that the cut has lost comes again a second later, and starts another sweep at any moment.
                until twinctl status >status && grep -q 'Active$' status; do sleep 0.05; done; cat status
                until twinctl status --json >status && grep -q '"settled": true' status; do sleep 0.05; done; cat status
                smpquery pkeys 11
                """.formatted(files));
        assertThat(run.succeeded().err())
                .containsSubsequence("Discovery", "Addresses", "Routes", "Tables", "Activation", "subnet up")
                .contains("this shell is on node01 mlx5_0:1", "64 of 64 links", "leaf1 has no port '99'", "trap 128")
                .contains("limited members cannot reach each other");
        assertThat(run.out())
                .contains(
                        "failed with 1",
                        "refused with 2",
                        "ibtwin on node02 mlx5_0:1, master",
                        "47 of 64 Active\n",
                        "spine2")
                .contains("leaf1:9 <-> spine1:1", "storage (0x0010)", "8 KiB in 2 packets", "0x7fff 0x8020 0x0010")
                .contains("\"state\": \"done\"", "\"delivered_bytes\": 8192", "\"settled\": true");
    }

    @Test
    void diagnoseNamesTheCableWhoseErrorsTheRealToolReports() throws IOException {
        String script = """
                twinctl link-fault ber leaf2:11 1.2e-3 >&2
                twinctl job-start --workload alltoall --size 256KiB >&2
                until ibqueryerrors | grep -q 'SymbolErrorCounter == [0-9]\\{4\\}'; do sleep 0.05; done
                ibqueryerrors
                """;
        Path errors = Files.writeString(
                files.resolve("errors.txt"),
                finish(start("--", "sh", "-c", script), "").out());
        Run run = Run.ibtwin("diagnose", errors, EXAMPLE, "--json");
        assertThat(run.status()).isOne();
        assertThat(run.json().get("errors").asInt()).isOne();
        assertThat(run.json().at("/findings/0/code").asString()).isEqualTo("bad-cable");
        assertThat(run.json().at("/findings/0/where").asString()).isEqualTo("leaf2:11 <-> spine1:7");
    }

    @Test
    void aSignalLeavesNoProgramAndNoFileBehind() throws IOException {
        String script = "sleep 1000 | ibtracert --ports-file /dev/stdin & until [ -d sys-$! ]; do sleep 0.05; done;"
                + " echo ready; wait";
        Process emulate = start("--", "sh", "-c", script);
        try (BufferedReader out = emulate.inputReader()) {
            assertThat(out.readLine()).isEqualTo("ready");
            emulate.toHandle().destroy();
            // Each program holds the pipe open for as long as it runs.
            assertThat(out.readLine()).isNull();
        }
        assertThat(emulate.onExit().join().exitValue()).isEqualTo(143);
        assertThat(List.of(working, temporary))
                .allSatisfy(folder -> assertThat(folder).isEmptyDirectory());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --host nod01              | the nearest names are node01
            --sm-host leaf9           | no node has the name
            --sm-priority 16          | 0 to 15
            --sm none --explain       | our manager does not run
            --hosts node01            | add --workload
            --size 1MiB               | add --workload
            --workload shift --hosts 1 | a job needs two host ports
            """)
    void badOptionsAreRefusedBeforeTheCommandRuns(String options, String complaint) {
        List<Object> words = new ArrayList<>(List.of("emulate", EXAMPLE));
        words.addAll(List.of(options.split(" ")));
        words.addAll(List.of("--", "touch", working.resolve("ran")));
        assertThat(Run.ibtwin(words.toArray()).refusal()).contains(complaint);
        assertThat(working).isEmptyDirectory();
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "emulate",
                EXAMPLE.toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(working.toFile())
                .redirectError(files.resolve("errors").toFile());
        builder.environment().put("SHELL", "/bin/sh");
        return builder.start();
    }

    private Run finish(Process emulate, String input) throws IOException {
        emulate.outputWriter().append(input).close();
        String out = new String(emulate.getInputStream().readAllBytes(), UTF_8);
        int status = emulate.onExit().join().exitValue();
        assertThat(List.of(working, temporary))
                .allSatisfy(folder -> assertThat(folder).isEmptyDirectory());
        return new Run(status, out, Files.readString(files.resolve("errors")));
    }
}
