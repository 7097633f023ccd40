package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SimulateScenarioTest {
    private static final Path RADAR = EXAMPLE.resolveSibling("radar.yaml");
    private static final String SPINE_DIES = "switch-down spine1 at 2us";
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(ibtwin("simulate", "--schema").succeeded().out());

    @TempDir
    Path folder;

    @Test
    void optionsAndAFileGiveTheSameReport() throws IOException {
        Path file = Files.writeString(folder.resolve("s.yml"), """
                version: 1
                fabric: %s
                settings: {ack-timeout: 14}
                workloads: [{name: job, workload: permutation, size: 64KiB}]
                faults: [%s]
                """.formatted(EXAMPLE.toAbsolutePath(), SPINE_DIES));

        Run run = permutation("--ack-timeout=14", "--fault", SPINE_DIES).succeeded();

        assertThat(run.out())
                .isEqualTo(ibtwin("simulate", file).out())
                .containsPattern("Longest stall +67\\.1\\d ms")
                .containsPattern("reroute +the manager on node32 mlx5_0:1 has repaired");
    }

    @Test
    void theFailoverOptionAlsoServesAFileThatCouldNotRunWithoutOne() throws IOException {
        Path file = Files.writeString(folder.resolve("dual.yml"), """
                version: 1
                fabric:
                  rate: 4xEDR
                  switches: a, b
                  hosts: n[1-2]
                  links: [{from: "n[1-2]", to: "a, b"}]
                workloads: [{workload: shift}]
                """);

        assertThat(ibtwin("simulate", file).refusal()).contains("give a failover");
        assertThat(ibtwin("simulate", file, "--failover=migration").succeeded().out())
                .contains("2 on 2 hosts");
    }

    @Test
    void theReportListsTheHostsThatEachJobGotInTheOrderOfItsRanks() throws IOException {
        Path file = Files.writeString(folder.resolve("jobs.yml"), """
                version: 1
                fabric: %s
                workloads: [{workload: shift, hosts: "node03,node01"}, {workload: shift, hosts: 4}]
                """.formatted(EXAMPLE.toAbsolutePath()));

        assertThat(ibtwin("simulate", file, "--json").succeeded().json().findValuesAsString("host_list"))
                .containsExactly("node[03,01]", "node[02,04-06]");
        assertThat(ibtwin("simulate", file).out()).containsPattern("Hosts +node\\[02,04-06]");
    }

    @Test
    void theTimelineHasOneEventForAllConnectionsThatFareAlike() {
        JsonNode result =
                permutation("--fault", SPINE_DIES, "--json").succeeded().json();

        assertThat(result.get("timeline").findValuesAsString("kind"))
                .containsExactly("fault", "detection", "reroute", "detection", "recovery");
        assertThat(result.at("/workloads/0/delivered_bytes").asLong()).isEqualTo(32 * 65_536);
        assertThat(result.get("lost_packets").asLong()).isPositive();
    }

    @Test
    void aRunWithAFaultKeepsTheMainKeysOfAPlainOne() {
        JsonNode result =
                permutation("--fault", SPINE_DIES, "--json").succeeded().json();

        for (String key :
                List.of("completion_ns", "delivered_bytes", "data_packets", "failed_messages", "mean_host_gbps")) {
            assertThat(result.required(key)).as(key).isEqualTo(result.requiredAt("/workloads/0/" + key));
        }
    }

    @Test
    void anExpectationThatFailsIsBadNews() {
        Run run = permutation("--fault", SPINE_DIES, "--expect", "longest-stall <= 200ms");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).containsPattern("longest-stall <= 200ms +1.074 s +FAILS");
    }

    @Test
    void withoutAManagerNothingMendsTheRoutes() {
        assertThat(permutation("--fault", SPINE_DIES, "--managers=none").status())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --fault=switch-down spin1  | --fault: no node has the name
            --failover=migration       | there is no second path
            --failover=apm             | --failover: 'apm' is no kind of failover
            --managers=nobody          | --managers: no node has the name
            --expect=jitter < 1us      | --expect: only streams have 'jitter'
            """)
    void aBadOptionIsRefusedWithItsCause(String option, String cause) {
        assertThat(permutation(option).refusal()).contains(cause);
    }

    @Test
    void aScenarioTakesNoSecondWorkloadFromTheCommandLine() {
        assertThat(ibtwin("simulate", RADAR, "--size=1MB", "--seed=3", "--lmc=1")
                        .refusal())
                .contains("names its own", "leave out --size, --lmc");
    }

    @ParameterizedTest
    @ValueSource(strings = {"simulate", "whatif", "compare"})
    void aSeedOnTheCommandLineStandsForThatOfTheFile(String command) throws IOException {
        String scenario = """
                version: 1
                fabric: %s
                workloads: [{workload: permutation, hosts: 12, placement: random, size: 64KiB}]
                """.formatted(EXAMPLE.toAbsolutePath());
        Path file = folder.resolve("scenario.yaml");
        Files.writeString(file, scenario + "seed: 7");
        String written = ibtwin(command, file).out();
        Files.writeString(file, scenario + "seed: 2");

        assertThat(ibtwin(command, file, "--seed=7").out())
                .isEqualTo(written)
                .isNotEqualTo(ibtwin(command, file).out());
    }

    @Test
    void theSchemaInTheDocsIsTheOneThatIsPrinted() {
        assertThat(Path.of("../docs/scenario.schema.json"))
                .content()
                .withFailMessage("run: ./ibtwin simulate --schema > docs/scenario.schema.json")
                .isEqualTo(ibtwin("simulate", "--schema").out());
    }

    @Test
    void eachExampleSatisfiesTheSchemaAndTheReader() throws IOException {
        List<Path> examples;
        try (Stream<Path> files = Files.walk(EXAMPLE.getParent())) {
            examples = files.filter(file -> file.toString().endsWith(".yaml"))
                    .filter(SimulateScenarioTest::hasWorkloads)
                    .toList();
        }
        assertThat(examples).contains(RADAR).allSatisfy(file -> {
            assertThat(SCHEMA.validate(Files.readString(file), InputFormat.YAML))
                    .isEmpty();
            assertThat(ScenarioReader.read(file, _ -> {}).scenario().activities())
                    .isNotEmpty();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            engine: flow    | algorithm: halving-doubling | true
            adaptive: true  | compute-time: 1min          | true
            engine: fluid   | placement: packed           | false
            adaptive: maybe | placement: packed           | false
            adaptive: off   | placement: dense            | false
            adaptive: off   | algorithm: rings            | false
            """)
    void theSchemaKnowsTheWordsOfSettingsAndJobs(String setting, String parameter, boolean isValid) {
        String scenario = "{version: 1, fabric: f.txt, settings: {%s}, workloads: [{workload: training, %s}]}"
                .formatted(setting, parameter);

        assertThat(SCHEMA.validate(scenario, InputFormat.YAML).isEmpty()).isEqualTo(isValid);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version: 1            | version: 2
            version: 1            | seed: 1
            retry-count           | retries
            period: 1ms           | period: often
            period: 1ms           | period: [1ms]
            size: 32KiB           | offset: 0
            failover: migration   | failover: apm
            switch-down           | switch-off
            longest-stall         | longest-stall-time
            cables: 4             | cables:
            """)
    void theSchemaAndTheReaderRefuseTheSameMistakes(String right, String wrong) throws IOException {
        String text = Files.readString(RADAR).replace(right, wrong);

        assertThat(SCHEMA.validate(text, InputFormat.YAML)).isNotEmpty();
        assertThat(ibtwin("simulate", Files.writeString(folder.resolve("s.yaml"), text))
                        .refusal())
                .containsPattern("s\\.yaml:\\d+: ");
    }

    private static boolean hasWorkloads(Path file) {
        try {
            return Files.readString(file).contains("\nworkloads:");
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static Run permutation(String... options) {
        return ibtwin(Stream.concat(
                        Stream.of("simulate", EXAMPLE, "--workload=permutation", "--size=64KiB"), Stream.of(options))
                .toArray());
    }
}
