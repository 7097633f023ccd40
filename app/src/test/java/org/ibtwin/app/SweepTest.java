package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.formats.internal.Csv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SweepTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"'', true", "'; leaf1:9 length=50m', false"})
    void anAxisThatDropsACableOfTheScenarioSaysSo(String repeated, boolean isNoted, @TempDir Path own)
            throws IOException {
        Path file = Studies.write(own, """
          settings: {cable: "leaf1:9 length=30m"}
        vary:
          settings.cable: ["node01 length=1m%1$s", "node01 length=90m%1$s"]
        """.formatted(repeated));

        assertThat(List.of(Run.ibtwin("sweep", file, "--dry-run"), Run.ibtwin("sweep", file, "-o", own.resolve("out"))))
                .allSatisfy(run -> assertThat(run.succeeded().err().contains("lack leaf1:9 length=30m, unless"))
                        .isEqualTo(isNoted));
    }

    @ParameterizedTest
    @CsvSource({
        "node01 ber=1e-12, node01 length=100m",
        "node01 length=5m, node01 ber=1e-15",
        "node01 Length=5m margin=20dB, ''",
        "leaf1:1 length=5m; node01 ber=0, node01 length=100m"
    })
    void anAxisNamesEachFigureThatItDoesNotGiveAgainAtTheSamePort(String value, String dropped) throws IOException {
        Path study = Studies.write(folder, """
          settings: {cable: "node01 length=100m ber=1e-15"}
        vary:
          settings.cable: ["%s"]
        """.formatted(value));

        assertThat(sweep(study, "--dry-run", "--json")
                        .json()
                        .required("notices")
                        .valueStream())
                .filteredOn(notice -> notice.required("code").asString().equals("axis-replaces-cable"))
                .allSatisfy(notice ->
                        assertThat(notice.required("message").asString()).contains("its other end"))
                .flatMap(notice -> notice.required("items")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList())
                .isEqualTo(dropped.isEmpty() ? List.of() : List.of(dropped));
    }

    @Test
    void eachNoteOfARunIsToldOnceThoughItSharesItsCodeWithAnother() throws IOException {
        Path study = Studies.write(folder, """
          settings: {cable: "switch000:39 length=3m; switch000:40 length=3m"}
        seeds: 1..2
        """);
        Files.writeString(
                folder.resolve("fabric.txt"),
                Files.readString(Dumps.designed(folder.resolve("plan"), "--hosts 4 --speed NDR")));

        assertThat(sweep(study).succeeded().err())
                .containsOnlyOnce("switch000:39 has no cable")
                .containsOnlyOnce("switch000:40 has no cable");
    }

    @Test
    void aRunGivesWhatSimulateGivesForItsValues() throws IOException {
        Path study = Studies.write(folder, """
                vary:
                  settings.mtu: [1024, 4096]
                  workloads.size: 64KiB
                seeds: [7]
                failures: ["rate node01:1 1xHDR"]
                """);
        JsonNode point = sweep(study, "--json").succeeded().json().at("/points/0");
        JsonNode alone = Run.ibtwin(
                        "simulate",
                        Run.EXAMPLE,
                        "--workload=permutation",
                        "--size=64KiB",
                        "--mtu=1024",
                        "--seed=7",
                        "--fault=rate node01:1 1xHDR",
                        "--json")
                .json();

        assertThat(point.get("values").toString()).isEqualTo("[\"1024\",\"64KiB\"]");
        assertThat(point.at("/runs/0/figures/completion_time_ns").asDouble())
                .isPositive()
                .isEqualTo(alone.at("/workloads/0/completion_ns").asDouble());
    }

    @Test
    void theIntervalIsStudents() throws IOException {
        JsonNode point =
                sweep(Studies.write(folder, "seeds: 1..5"), "--json").json().at("/points/0");
        double[] times = point.get("runs")
                .valueStream()
                .mapToDouble(run -> run.at("/figures/completion_time_ns").asDouble())
                .toArray();
        double mean = Arrays.stream(times).sum() / 5;
        double variance =
                Arrays.stream(times).map(time -> Math.pow(time - mean, 2)).sum() / 4;

        assertThat(variance).isPositive();
        // The tables give 2.776445 for four degrees of freedom.
        assertThat(point.at("/estimates/completion_time_ns/ci95_high").asDouble())
                .isCloseTo(mean + 2.776445 * Math.sqrt(variance / 5), within(0.01));
    }

    @Test
    void aBadRunIsToldWithItsLineAndLosesNoOtherOnAnyNumberOfThreads() throws IOException {
        Path study = Studies.withBadValue(folder);
        Run run = sweep(study, "--threads=3");
        Run.ibtwin("sweep", study, "--threads=1", "-o", folder.resolve("single"));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("12: 8 passed, 4 errors", "study.yaml:7: ", "nobody");
        assertThat(Studies.gathered(results())).isEqualTo(Studies.gathered(folder.resolve("single")));
    }

    @Test
    void doesAgainOnlyWhatIsMissingDamagedOrHasOtherInputs() throws IOException {
        Path study = Studies.write(folder, "seeds: 1..3");
        sweep(study).succeeded();
        List<String> before = Studies.gathered(results());
        List<Path> files = List.copyOf(Studies.stored(results()).keySet());
        Files.delete(files.get(0));
        Files.writeString(files.get(1), Files.readString(files.get(1)).substring(0, 50));

        assertThat(sweep(study, "--gather").out()).contains("1 passed, 2 missing");
        assertThat(sweep(study).err()).contains("3 runs: 2 to do");
        assertThat(Studies.gathered(results())).isEqualTo(before);

        Studies.write(folder, "# One more.\ntitle: Another\nseeds: [4, 1..3]\nmetrics: delivered");
        assertThat(sweep(study, "--dry-run").out()).contains("4 runs: 1 to do");

        Files.writeString(
                folder.resolve("fabric.txt"), Files.readString(Run.EXAMPLE).replace("4xHDR", "4xEDR"));
        assertThat(sweep(study, "--dry-run").out()).contains("4 runs: 4 to do");
    }

    @Test
    void aFileIsFoundFromTheFileThatNamesItAndItsContentIsAnInput() throws IOException {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        Files.copy(Run.EXAMPLE, inner.resolve("fabric.txt"));
        Files.writeString(inner.resolve("s.yaml"), "{version: 1, fabric: fabric.txt, workloads: [{workload: shift}]}");
        String matrix = "Nodes 2\nConnections 1\n0->1 start 0 size %d\n";
        Files.writeString(folder.resolve("a.cm"), matrix.formatted(1000));
        Files.writeString(folder.resolve("b.cm"), matrix.formatted(2000));
        Path study = Files.writeString(
                folder.resolve("study.yaml"),
                "{version: 1, scenario: inner/s.yaml, vary: {workloads.workload: [a.cm, b.cm]}}");
        sweep(study).succeeded();
        Files.writeString(folder.resolve("b.cm"), matrix.formatted(3000));
        Run again = sweep(study, "--json");

        assertThat(again.err()).contains("2 runs: 1 to do");
        assertThat(again.json().at("/points/1/estimates/delivered_bytes/mean").asInt())
                .isEqualTo(3000);
    }

    @Test
    void eachPartFailsInTurnThoughSwitchesShareOneName() throws IOException {
        Path study = Studies.write(folder, "failures: ['rate each-link 1xHDR', 'switch-down each spine at 1s']");
        Files.writeString(
                folder.resolve("fabric.txt"),
                Files.readString(Run.EXAMPLE).replaceAll("spine\\d", "Quantum, at rack 1"));
        Run run = sweep(study, "--json").succeeded();

        assertThat(run.json()
                        .get("points")
                        .valueStream()
                        .map(point -> point.get("failure").asString()))
                .hasSize(64 + 2)
                .doesNotHaveDuplicates()
                .contains("rate node01 mlx5_0:1 1xHDR", "rate leaf1:9 1xHDR");
        assertThat(run.err()).contains("in 2 of 66 runs", "never met switch-down 0x");
    }

    @Test
    void namedCasesSetSeveralKeysOfOneWorkloadAndStayTextInASpreadsheet() throws IOException {
        Path study = Files.writeString(folder.resolve("study.yaml"), """
                version: 1
                scenario:
                  fabric: {hosts: "n[1-2]", switches: s, rate: 4xEDR, links: [{from: "n[1-2]", to: s}]}
                  workloads:
                    - name: radar
                      duration: 100us
                      streams: [{name: a, from: n1, to: n2, size: 1KiB, period: 50us}]
                vary:
                  case:
                    =1+1: {workloads.radar.streams.a.deadline: 1ns, settings.mtu: 256}
                    lax: {workloads.streams.deadline: 1ms}
                """);
        Run run = sweep(study);
        List<String> rows = Files.readAllLines(results().resolve("runs.csv"));
        int margin = Csv.firstRow(rows.getFirst(), ',').indexOf("margin_ns");

        assertThat(run.out()).contains("1 passed, 1 failed", "expected missed-deadlines of a == 0, but observed 2");
        assertThat(rows.get(1)).startsWith("'=1+1,none,1,failed");
        assertThat(rows.get(1).split(",", -1)[margin]).matches("-[\\d.]+");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            vary: {settings.mut: [1024]}                    | did you mean 'mtu'?
            vary: {engine: [flow]}                          | write 'routing.engine' or 'settings.engine'
            vary: {workloads.job.size: [1MB]}               | has 'name: job'
            vary: {fabric.rate: [4xEDR]}                    | write it out with keys
            vary: {settings.mtu: [1024, 1024]}              | has 1024 twice
            vary: {settings.mtu: []}                        | has no values
            vary: {settings.mtu: [1000, 3000]}              | MTU
            vary: {settings: {mtu: [1024]}}                 | write 'settings.mtu: [1024, 2048]'
            vary: {settings.mtu: [1024], settings: [{}]}    | would undo
            vary: {seed: [1, 2]}                            | 'seeds:'
            seeds: 10                                       | 'seeds: 1..10'
            seeds: [1..3, 2]                                | has 2 twice
            seed: 1..3                                      | did you mean 'seeds'?
            failures: [link-down each-lnik]                 | did you mean 'each-link'?
            failures: [link-dwon leaf1:9]                   | did you mean 'link-down'?
            metrics: [completion]                           | did you mean 'completion-time'?
            """)
    void aMistakeGetsItsLineBeforeAnythingIsWritten(String line, String advice) throws IOException {
        assertThat(sweep(Studies.write(folder, line)).refusal()).contains("study.yaml:6: ", advice);
        assertThat(results()).doesNotExist();
    }

    @Test
    void aDryRunTellsOfEachValueAndFailureThatCannotRun() throws IOException {
        Path study = Studies.write(folder, """
                vary: {settings.mtu: [1024, 777], settings.adaptive: [off, on, maybe]}
                failures: [none, switch-down each-spine, switch-down spine9]""");

        Run dry = sweep(study, "--dry-run", "--json");

        assertThat(dry.status()).isEqualTo(1);
        assertThat(dry.json().required("problems"))
                .map(problem -> problem.asString())
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("study.yaml:7: ", "spine9"),
                        problem -> assertThat(problem).contains("study.yaml:6: ", "maybe"),
                        problem -> assertThat(problem).contains("study.yaml:6: ", "777"));
        assertThat(results()).doesNotExist();
    }

    @Test
    void gatheringNothingKeepsWhatWasGatheredBefore() throws IOException {
        sweep(Studies.write(folder, "seeds: [1]")).succeeded();
        String earlier = Files.readString(results().resolve("runs.csv"));

        assertThat(sweep(Studies.write(folder, "seeds: [2]"), "--gather").err()).contains("no run has a result");
        assertThat(results().resolve("runs.csv")).hasContent(earlier);
    }

    @Test
    void tellsOfAnAxisAndOfSeedsThatChangeNothing() throws IOException {
        Run run = sweep(Studies.write(folder, "vary: {title: [a, b], workloads.workload: shift}\nseeds: 1..2"));

        assertThat(run.err())
                .contains("4 runs: 2 to do", "the very inputs of others", "all seeds gave the same figures");
    }

    @Test
    void runsAgainWhenAMeasurementDeepInAFolderHasChanged() throws IOException {
        Path study =
                Studies.write(folder, "vary: {fabric: [{file: '" + Run.EXAMPLE.toAbsolutePath() + "', measured: .}]}");
        Dumps.sysfsOfFirstHost(folder.resolve("sys"), 16);
        sweep(study).succeeded();
        assertThat(sweep(study).err()).contains("0 to do");

        Dumps.sysfsOfFirstHost(folder.resolve("sys"), 4);

        assertThat(sweep(study).err()).contains("1 to do");
    }

    @Test
    void tellsOfAnAxisThatAnotherKeyOutranks() throws IOException {
        String axes = "vary: {settings.adaptive: \"off\", settings.adaptive-threshold: [4KiB, 64KiB]}";

        assertThat(sweep(Studies.write(folder, axes)).err()).contains("all values gave the same figures");
        assertThat(sweep(Studies.write(folder, "vary: {settings.mtu: [1024, 4096]}"))
                        .err())
                .doesNotContain("all values");
    }

    @Test
    void refusesAnAxisThatAnotherKeyWouldUndo() throws IOException {
        Run run = sweep(Studies.write(folder, "vary: {settings.margin: 6dB, settings.ber: [1e-12, 1e-3]}"));

        assertThat(run.refusal()).contains("give only one of them");
    }

    @Test
    void refusesAFolderOfOtherFilesOrOfALaterVersion() throws IOException {
        Path study = Studies.write(folder, "");
        assertThat(Run.ibtwin("sweep", study, "-o", folder).refusal())
                .contains("something else than a study's results");

        Files.writeString(Files.createDirectory(results()).resolve("ibtwin-results.json"), "{\"version\": 2}");
        assertThat(sweep(study).refusal()).contains("results of version 1, not '2'");
    }

    private Path results() {
        return folder.resolve("results");
    }

    private Run sweep(Path study, String... options) {
        return Run.ibtwin(Stream.concat(Stream.of("sweep", study, "-o", results()), Stream.of(options))
                .toArray());
    }
}
