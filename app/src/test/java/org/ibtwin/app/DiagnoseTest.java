package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Dumps.sweep;
import static org.ibtwin.app.Run.EXAMPLE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.internal.observed.SnapshotReader;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.testkit.Corpus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DiagnoseTest {
    @TempDir
    Path folder;

    @Test
    void aRealReportAloneRanksItsTwoSaturatedPortsFirst() {
        Run run = Run.ibtwin("diagnose", Corpus.file("ibqueryerrors"), "--json");
        assertThat(run.status()).isOne();
        List<JsonNode> first = findings(run).subList(0, 2);
        assertThat(first).map(finding -> finding.get("where").asString()).containsExactly("ys23ib4:5", "ys23ib4:7");
        assertThat(first).allSatisfy(finding -> {
            assertThat(finding.get("evidence").asString()).contains("at least 65,535 (saturated)");
            assertThat(finding.get("confidence").asString()).isEqualTo("medium");
        });
    }

    @Test
    void aRealDatabaseGivesTheFirmwareMismatchOfItsLogAndTakesRebootsForReboots() {
        Run run = Run.ibtwin("diagnose", Corpus.file("ibdiagnet2/ndr-sequoia.db_csv"), "--json");
        assertThat(withCode(run, "mixed-firmware")).singleElement().satisfies(finding -> {
            assertThat(finding.get("evidence").asString()).contains("31.2012.1024 is on 7 devices", "31.2012.1068");
            assertThat(finding.get("ports")).hasSize(7);
        });
        assertThat(withCode(run, "flapping-link")).isEmpty();
        assertThat(withCode(run, "host-reboot")).hasSize(1);
    }

    @Test
    void filesMayComeInAnyOrder() throws IOException {
        Path early = errors("early", "", 2000);
        Path late = errors("late", "", 2600);
        Run run = Run.ibtwin("diagnose", EXAMPLE, early, late);
        assertThat(run.out())
                .startsWith("1. error bad-cable")
                .contains("leaf1:9 <-> spine1:1", "SymbolErrorCounter +600");
        assertThat(Run.ibtwin("diagnose", late, EXAMPLE, early)).isEqualTo(run);
    }

    @Test
    void aRoundWithNoDateComesBeforeTheDatedOneBehindIt() throws IOException {
        Path rounds = errors("rounds", sweep(9, 2000) + "2026-03-02T00:05:00Z\n", 2600);

        assertThat(Run.ibtwin("diagnose", EXAMPLE, rounds).out()).contains("SymbolErrorCounter +600");
        assertThat(Run.ibtwin("import", "--history", folder.resolve("h.db"), rounds)
                        .refusal())
                .contains("rounds: its first run of ibqueryerrors has no time");
    }

    @Test
    void readingsOfOneMinuteAreTwoIfErrorsCameBetweenThem() throws IOException {
        String date = "2026-03-02 10:00 UTC\n";
        Path early = errors("early", date, 2000);

        assertThat(Run.ibtwin("diagnose", EXAMPLE, errors("late", date, 2600), early)
                        .out())
                .contains("SymbolErrorCounter +600");
        assertThat(Run.ibtwin("diagnose", EXAMPLE, errors("copy", date, 2000), early)
                        .out())
                .contains("SymbolErrorCounter 2,000");
    }

    @Test
    void whatACounterShowsAfterAResetIsALeastFigure() throws IOException {
        Path before = errors("before", "2026-03-02T00:00:00Z\n", 2000);
        Path after = errors("after", "2026-03-02T00:05:00Z\n", 300);

        assertThat(Run.ibtwin("diagnose", EXAMPLE, before, after).out()).contains("at least +300 (reset)");
    }

    @Test
    void aLittleResidueIsNoBadNews() throws IOException {
        Run run = Run.piped(Files.readString(errors("old", "", 12)), "diagnose", "-", EXAMPLE);
        assertThat(run.succeeded().out()).contains("old-errors", "a second reading", "0 errors, 0 warnings");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$(touch x); `id` mlx5_0", "ALL mlx5_0", "a\u001b[2J'b mlx5_0", "n1,n2 mlx5_0"})
    void aDescriptionReachesNeitherACommandNorTheTerminal(String description) throws IOException {
        Path fabric = Files.writeString(
                folder.resolve("fabric"), Files.readString(EXAMPLE).replace("node01 mlx5_0", description));
        Path errors = Files.writeString(folder.resolve("errors"), sweep(1, 9000));
        assertThat(Run.ibtwin("diagnose", fabric, errors).out())
                .contains("bad-cable")
                .doesNotContain("\u001b");
        assertThat(Run.ibtwin("diagnose", fabric, errors, "--json").json().at("/findings/0/commands"))
                .map(command -> command.get("command").asString())
                .containsExactly("ibportstate -G 0x0200000000100000 1 disable");
    }

    @Test
    void aHistoryIsAskedAboutOneJobAtOneTimeAndItsFindingsCanBeAcknowledged() throws IOException {
        Path history = folder.resolve("history.db");
        try (History opened = History.openOrCreate(history)) {
            opened.add(SnapshotReader.read(EXAMPLE).snapshots().getFirst(), Instant.parse("2026-01-05T01:00:00Z"));
            for (int hour = 1; hour <= 4; hour++) {
                Snapshot sweep = SnapshotReader.read(
                                errors("sweep", "2026-01-05T0" + hour + ":00:00Z\n", hour < 3 ? 5 : 9005))
                        .snapshots()
                        .getFirst();
                opened.add(sweep, Instant.EPOCH);
            }
        }
        assertThat(during(history, "node[01,32]", 2).out()).contains("leaf1:9", "+9,000 in 60 min", "1 error");
        assertThat(Run.ibtwin("diagnose", history).out()).contains("leaf1:9", "1 error");
        assertThat(during(history, "node[01,32]", 3).succeeded().out()).doesNotContain("bad-cable");
        assertThat(during(history, "node[01,02]", 2).succeeded().out()).contains("left out: 1 finding");

        Run.ibtwin("history", "--history", history, "--acknowledge", "bad-cable", "--at", "spine1:1", "--until", "3d")
                .succeeded();
        assertThat(Run.ibtwin("diagnose", "--history", history).succeeded().out())
                .contains("Acknowledged until");
    }

    @Test
    void aPathFarSlowerThanTheTwinPredictsIsFound() throws IOException {
        String output = """
                RDMA_Write BW Test
                 local address: LID 0x0b QPN 0x0101 PSN 0x1
                 remote address: LID 0x2a QPN 0x0102 PSN 0x2
                 #bytes     #iterations    BW peak[Gb/sec]    BW average[Gb/sec]   MsgRate[Mpps]
                 65536      5000           %s                 %<s                  0.1
                """;
        assertThat(Run.piped(output.formatted("190.00"), "diagnose", EXAMPLE, "-")
                        .out())
                .doesNotContain("slow-path");
        assertThat(Run.piped(output.formatted("48.00"), "diagnose", EXAMPLE, "-")
                        .out())
                .contains("slow-path", "node01 mlx5_0 and node32 mlx5_0", "where the twin predicts 19");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --since 02:00   | choose from the history
            --size 1MiB     | add --workload
            --hosts nod01   | the nearest names are node01
            """)
    void badOptionsAreRefused(String options, String complaint) {
        assertThat(Run.ibtwin(Stream.concat(Stream.of("diagnose", EXAMPLE), Stream.of(options.split(" ")))
                                .toArray())
                        .refusal())
                .contains(complaint);
    }

    @Test
    void theSumsOfASwitchSayThatSomeCableOfItIsBad() {
        String sums = "# Port counters: Lid 2 port 255\nSymbolErrorCounter:......65535\nPortRcvErrors:......7\n";
        assertThat(Run.piped(sums, "diagnose", "-", EXAMPLE).out())
                .contains("some cable of this node", "leaf2\n", "perfquery -l -G 0x0200000000100100 255")
                .doesNotContain("ibportstate");
        assertThat(Run.piped(sums, "diagnose", "-").out()).contains("perfquery -l 2 255");
    }

    @Test
    void aHostThatOnlyAFoldersNameGivesIsNeverDrained() {
        assertThat(Run.ibtwin("diagnose", Corpus.file("sysfs/h100-ndr")).out())
                .contains("flapping-link")
                .doesNotContain("scontrol", "bad-cable");
    }

    @Test
    void aFaultIsMilderOnlyIfAChosenBaselineHasItToo() throws IOException {
        Path slow = Dumps.exampleWithSlow("node01", folder);
        Path again = Files.copy(slow, folder.resolve("again"));
        String alone = Run.ibtwin("diagnose", slow).out().lines().findFirst().orElseThrow();
        assertThat(Run.ibtwin("diagnose", slow, again).out()).startsWith(alone);
        assertThat(Run.ibtwin("diagnose", slow, "--baseline", again).out())
                .contains("degraded-link")
                .doesNotContain(alone);
    }

    @Test
    void tablesStayInUseBesideASecondDumpOfTheSameLinks() throws IOException {
        Path routed = folder.resolve("routed");
        Run.ibtwin("route", EXAMPLE, "-o", routed).succeeded();
        String dump = Files.readString(EXAMPLE).replaceAll("(?m)^#.*\n", "");
        Path dated = Files.writeString(folder.resolve("dated"), "2020-01-05T02:00:00Z\n" + dump);
        Path undated = Files.writeString(folder.resolve("undated"), dump);
        assertThat(Run.ibtwin("diagnose", dated, undated, routed.resolve("opensm-lfts.dump"))
                        .out())
                .contains("its tables");
    }

    @Test
    void aPeriodChoosesAmongTheDatedReadingsOfAFile() throws IOException {
        StringBuilder loop = new StringBuilder();
        IntStream.rangeClosed(1, 4)
                .forEach(
                        hour -> loop.append("2026-01-05T0" + hour + ":00:00Z\n").append(sweep(9, hour < 3 ? 5 : 9005)));
        Path errors = Files.writeString(folder.resolve("loop"), loop);
        assertThat(Run.ibtwin("diagnose", EXAMPLE, errors, "--since=2026-01-05T02:10Z", "--until=2026-01-05T02:20Z")
                        .out())
                .contains("+9,000 in 60 min");
        assertThat(Run.ibtwin("diagnose", EXAMPLE, errors, "--since=2026-01-05T03:00Z")
                        .out())
                .doesNotContain("bad-cable");
    }

    @Test
    void aJobsLogIsHeldAgainstTheHistory() throws IOException {
        Path history = folder.resolve("history.db");
        Run.ibtwin("import", "--history", history, EXAMPLE, errors("errors", "", 9000))
                .succeeded();
        String log = "node01:1:2 [0] NCCL WARN NET/IB : Got completion from peer node32<1> with status=12\n";
        assertThat(Run.piped(log, "diagnose", "--history", history, "-").out())
                .contains("leaf1:9", "why NCCL between node01 mlx5_0 and node32 mlx5_0 failed")
                .doesNotContain("failing-path");
    }

    @ParameterizedTest
    @CsvSource({"Down/Disabled, missing-link: a port is disabled", "Initialize/  LinkUp, inactive-link"})
    void iblinkinfoSaysWhyAPortIsNotActive(String state, String finding) throws IOException {
        String dump = """
    Switch: 0x0000000000000100 leaf:
               1    1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==>  2    1[  ] "other" ( )
               1    2[  ] ==( %s)==> %s ( )
    Switch: 0x0000000000000200 other:
               2    1[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==>  1    1[  ] "leaf" ( )
    """;
        String link = "4X 25.78125 Gbps ";
        String peer = "2    2[  ] \"other\"";
        Path well = Files.writeString(folder.resolve("well"), dump.formatted(link + "Active/  LinkUp", peer));
        Path now = Files.writeString(
                folder.resolve("now"),
                state.startsWith("Down") ? dump.formatted(state, "[  ] \"\"") : dump.formatted(link + state, peer));
        assertThat(Run.ibtwin("diagnose", now, "--baseline", well).out())
                .startsWith("1. warning " + finding)
                .contains("leaf:2 <-> other:2");
        Files.setLastModifiedTime(now, FileTime.fromMillis(1000));
        assertThat(Run.ibtwin("diagnose", now, well).out()).doesNotContain(finding);
    }

    @Test
    void manyPortsWithNoLidAreOneFinding() throws IOException {
        String dump = Files.readString(EXAMPLE);
        assertThat(withCode(
                        Run.piped(dump.replaceAll("lid \\d\\d ", "lid 0 "), "diagnose", "-", "--json"), "invalid-lid"))
                .singleElement()
                .satisfies(
                        finding -> assertThat(finding.get("where").asString()).endsWith(" places"));
    }

    private static Run during(Path history, String hosts, int hour) {
        String time = "2026-01-05T0%d:00Z";
        return Run.ibtwin(
                "diagnose",
                "--history",
                history,
                "--hosts",
                hosts,
                "--since",
                time.formatted(hour),
                "--until",
                time.formatted(hour + 1));
    }

    private Path errors(String name, String date, int symbolErrors) throws IOException {
        return Files.writeString(folder.resolve(name), date + sweep(9, symbolErrors));
    }

    private static List<JsonNode> findings(Run run) {
        return run.json().get("findings").valueStream().toList();
    }

    private static List<JsonNode> withCode(Run run, String code) {
        return findings(run).stream()
                .filter(finding -> finding.get("code").asString().equals(code))
                .toList();
    }
}
