package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class HostPickingTest {
    /** The service node comes first by name, and has a quarter of the others' ports. */
    private static final String FABRIC = """
            version: 1
            fabric:
              rate: 4xEDR
              switches: s
              hosts: admin, g[1-6]
              links:
                - {from: admin, to: s}
                - {from: "g[1-6]", to: s, cables: 4}
            """;

    @TempDir
    Path folder;

    @Test
    void aNumberOfHostsIsPickedAmongThoseOfAListThatTheFabricHas() {
        Run run = shiftOn("3 of node[15-99]");

        assertThat(run.succeeded().json().required("senders").findValuesAsString("port"))
                .containsExactly("node15 mlx5_0:1", "node17 mlx5_0:1", "node25 mlx5_0:1");
        assertThat(run.err()).contains("lacks 67 names of the list: node33");
        assertThat(shiftOn("3 of node[31-99]").refusal()).contains("the list has only 2 hosts");
        assertThat(shiftOn("3 of gpu[01-99]").refusal()).contains("no node has the name", "gpu01");
        assertThat(shiftOn("3 of node[01-99] mlx5_[0-1]").refusal()).contains("no host of the list has mlx5_1");
    }

    @Test
    void aJobThatListsNoHostsGetsThoseOfItsPartition() throws IOException {
        assertThat(hostsOf("""
                partitions:
                  - {name: a, pkey: 0x10, full: "g[2-4]"}
                  - {name: b, pkey: 0x20, full: "g[5-6]"}
                workloads:
                  - {workload: shift, partition: a, hosts: 2}
                  - {workload: shift, partition: b}
                """)).containsExactly("[g2, g3]", "[g5, g6]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4           | job.yaml:13: cannot take 4 hosts: the partition a (0x0010) has only 3 hosts
            2           | has only 3 hosts, and other workloads have 2 of them
            1 of g[5-6] | the list within the partition a (0x0010) has none
            0           | a job needs at least one
            """)
    void tooFewHostsAreRefusedWithWhatLimitsThem(String hosts, String message) {
        assertThatThrownBy(() -> hostsOf("""
                partitions:
                  - {name: a, pkey: 0x10, full: "g[2-4]"}
                workloads:
                  - {workload: shift, hosts: "%s"}
                  - {workload: shift, partition: a, hosts: "%s"}
                """.formatted(hosts.equals("2") ? "g[2-3]" : "g1", hosts)))
                .hasMessageContaining(message);
    }

    @Test
    void aHostCountsOnlyIfItsPortsInTheListAreInThePartition() throws IOException {
        assertThat(hostsOf("""
                partitions:
                  - {name: a, pkey: 0x10, full: "g1:1,g[2-4]"}
                workloads:
                  - {workload: shift, partition: a, hosts: "2 of g[1-4]:2"}
                """)).containsExactly("[g2, g3]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"name: a, pkey: 0x10, limited: \"g[1-3]\"", "name: default"})
    void fullMembersArePickedBeforeLimitedOnes(String partition) throws IOException {
        assertThat(hostsOf("""
                partitions:
                  - {%s, full: "g[4-6]"}
                workloads:
                  - {workload: shift, partition: %s, hosts: 3}
                """.formatted(partition, partition.contains("default") ? "default" : "a")))
                .containsExactly("[g4, g5, g6]");
    }

    @Test
    void aJobThatNamesNoPartitionPicksTheFullMembersOfTheDefaultOne() throws IOException {
        assertThat(hostsOf("""
                partitions: [{name: default, full: "g[4-6]"}]
                workloads: [{workload: shift, hosts: 2}]
                """)).containsExactly("[g4, g5]");
    }

    @Test
    void aJobSparesTheHostsThatALaterOneCannotDoWithout() throws IOException {
        assertThat(hostsOf("""
                workloads:
                  - {workload: shift, hosts: "2 of g[1-2,5-6]"}
                  - {workload: shift, hosts: "4 of g[1-5]"}
                """)).containsExactly("[g5, g6]", "[g1, g2, g3, g4]");
    }

    @Test
    void itSparesNoMoreThanItMustAndSoAvoidsAServiceNode() throws IOException {
        assertThat(hostsOf("""
                workloads:
                  - {workload: shift, hosts: "2 of admin,g[1-3]"}
                  - {workload: shift, hosts: "4 of g[1-2,4-6]"}
                """)).containsExactly("[g2, g3]", "[g1, g4, g5, g6]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"g[1-3]", "3"})
    void aJobKeepsTheHostsThatItLeavesIdle(String hosts) throws IOException {
        assertThat(hostsOf("""
                workloads:
                  - {workload: training, model-size: 1M, compute-time: 1us, data-parallel: 8, hosts: "%s"}
                  - {workload: shift, hosts: 2}
                """.formatted(hosts))).containsExactly("[g1, g2]", "[g4, g5]");
    }

    @Test
    void twoJobsWithoutHostsShareThemAndSaySo() throws IOException {
        assertThat(run("workloads: [{workload: shift}, {workload: barrier}]")
                        .notices()
                        .toString())
                .contains("barrier names no hosts");
    }

    @Test
    void aServiceNodeIsPickedLast() throws IOException {
        assertThat(hostsOf("workloads: [{workload: shift, hosts: 2}]")).containsExactly("[g1, g2]");
        assertThat(hostsOf("workloads: [{workload: shift, hosts: 7}]"))
                .containsExactly("[admin, g1, g2, g3, g4, g5, g6]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 of g[1-6]:1 | 2 of g[1-6]:2 | [g1, g2]         | [g3, g4]
            2 of g[1-3]   | 4 of g[1,4-6] | [g2, g3]         | [g1, g4, g5, g6]
            4 of g[1-6]   | 2 of g[1-5]   | [g3, g4, g5, g6] | [g1, g2]
            """)
    void jobsWhosePoolsOverlapGetHostsOfTheirOwn(String first, String second, String ofFirst, String ofSecond)
            throws IOException {
        String workloads =
                "workloads: [{workload: shift, hosts: '%s'}, {workload: shift, hosts: '%s'}]".formatted(first, second);

        assertThat(hostsOf(workloads)).containsExactly(ofFirst, ofSecond);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", placement: ordered"})
    void aJobWithoutHostsRunsOnAllAndSaysThatItSharesThem(String placement) throws IOException {
        String workloads =
                "workloads: [{workload: shift, name: all%s}, {workload: shift, hosts: 2}]".formatted(placement);

        assertThat(hostsOf(workloads)).containsExactly("[admin, g1, g2, g3, g4, g5, g6]", "[g1, g2]");
        assertThat(run(workloads).notices().toString()).contains("all names no hosts");
    }

    @Test
    void packingTakesAWholeLeafBeforeTheHostsOfASpine() throws IOException {
        assertThat(hostsOf("""
                version: 1
                fabric:
                  rate: 4xEDR
                  switches: left, right, spine
                  hosts: a[1-3], b[1-3], store
                  links:
                    - {from: "a[1-3]", to: left}
                    - {from: "b[1-3]", to: right}
                    - {from: "store, left, right", to: spine}
                workloads: [{workload: shift, hosts: 6, placement: packed}]
                """)).containsExactly("[a1, a2, a3, b1, b2, b3]");
    }

    @ParameterizedTest
    @CsvSource({"'a[1-3],b[1-3]', '7 of a[1-3],b1,c[1-4]'", "'a[1-3],b[1-3],c[1-3]', '9 of a[1-2],b1,c[1-7]'"})
    void aPackedJobThatMustSpareHostsStillTakesAWholeLeaf(String pool, String other) throws IOException {
        assertThat(hostsOf("""
                version: 1
                fabric:
                  rate: 4xEDR
                  switches: left, middle, right, spine
                  hosts: a[1-3], b[1-3], c[1-7]
                  links:
                    - {from: "a[1-3]", to: left}
                    - {from: "b[1-3]", to: middle}
                    - {from: "c[1-7]", to: right}
                    - {from: "left, middle, right", to: spine}
                workloads:
                  - {workload: shift, hosts: "3 of %s", placement: packed}
                  - {workload: shift, hosts: "%s"}
                """.formatted(pool, other)).getFirst()).isEqualTo("[b1, b2, b3]");
    }

    @Test
    void aPlainRunNamesTheHostsThatItPicked() {
        Run run = Run.ibtwin("simulate", Run.EXAMPLE, "--workload=shift", "--hosts=6", "--placement=scattered");

        assertThat(run.succeeded().out()).containsPattern("Hosts +node\\[01,09,17,25,02,10]\n");
    }

    @Test
    void theHostListOfARunGivesTheSameRanksAgain() {
        JsonNode picked = shiftOn("6").succeeded().json();
        String hosts = picked.required("host_list").asString();

        Run again = Run.ibtwin("simulate", Run.EXAMPLE, "--workload=shift", "--hosts", hosts, "--json");

        assertThat(again.succeeded().json().required("senders")).hasSize(6).isEqualTo(picked.required("senders"));
    }

    private static Run shiftOn(String hosts) {
        return Run.ibtwin(
                "simulate", Run.EXAMPLE, "--workload=shift", "--hosts", hosts, "--placement=scattered", "--json");
    }

    private List<String> hostsOf(String rest) throws IOException {
        return run(rest).activities().stream()
                .map(activity -> activity.job().rankPorts().stream()
                        .map(port -> port.node().name())
                        .distinct()
                        .toList()
                        .toString())
                .toList();
    }

    /** Takes a whole scenario, or what follows the usual fabric. */
    private Outcome run(String rest) throws IOException {
        Path file = Files.writeString(folder.resolve("job.yaml"), rest.startsWith("version") ? rest : FABRIC + rest);
        return ScenarioReader.read(file, _ -> {}).scenario().run();
    }
}
