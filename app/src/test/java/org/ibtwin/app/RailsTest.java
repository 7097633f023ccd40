package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Hosts with several adapters. */
class RailsTest {
    private static final String HOST_LINK = " --host-link=450GB/s,1us";

    /** What 32 MB take on one NDR cable, at 397 Gb/s of payload. */
    private static final double BUFFER_NS = 32e6 * 8 / 397;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"packet, 1", "packet, 2", "packet, 4", "flow, 1", "flow, 2", "flow, 4"})
    void theSumsOfAllRailsShareTheCablesBetweenTwoLeaves(String engine, int cables) throws IOException {
        JsonNode result = simulate(
                hostsWithinLeaves(cables, 2, 4),
                "--workload=allreduce --algorithm=in-switch --size=32MB --engine=" + engine + HOST_LINK);

        assertThat(result.required("failed_messages").asInt()).isZero();
        assertThat(completionNs(result)).isCloseTo(BUFFER_NS / cables, withinPercentage(10));
    }

    @ParameterizedTest
    @CsvSource({"3, 1, 3", "6, 1, 6", "5, 2, 8", "6, 2, 8", "3, 3, 8"})
    void eachRailsTreeGetsAnUplinkOfItsOwnWhileThereAreEnough(int spines, int cables, int rails) throws IOException {
        JsonNode result = simulate(
                racks(spines, cables, 1, rails),
                "--workload=allreduce --algorithm=in-switch --size=32MB --engine=flow --host-link=9000GB/s,1us");

        assertThat(completionNs(result)).isCloseTo(BUFFER_NS / rails, withinPercentage(15));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aShortMessageSharesTheHostLinkWithALongOneThatCameFirst(String engine) throws IOException {
        Path trace = Files.writeString(folder.resolve("shared.goal"), """
                num_ranks 3
                rank 0 {
                  send 450000000b to 1
                  short: send 45000000b to 2
                  pause: calc 1000
                  short requires pause
                }
                rank 1 {
                  recv 450000000b from 0
                }
                rank 2 {
                  short: recv 45000000b from 0
                  work: calc 5000000
                  work requires short
                }
                """);

        JsonNode result =
                simulate(hostsWithinLeaves(1, 1, 4), "--workload=" + trace + " --engine=" + engine + HOST_LINK);

        // The pause, 100 us of data at half the rate, the latency, and the work
        assertThat(completionNs(result)).isCloseTo(1_000 + 200_000 + 1_000 + 5_000_000, withinPercentage(0.001));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aSmallJobGetsAtLeastHalfOfAHostLinkBesideOneThatKeepsItFull(String engine) throws IOException {
        Path scenario = Files.writeString(folder.resolve("jobs.yaml"), """
                version: 1
                fabric: '%s'
                workloads:
                  - {workload: allreduce, size: 1MiB, hosts: gpu0}
                  - {workload: allreduce, size: 256MiB, chunk-size: 512KiB, hosts: gpu0}
                """.formatted(hostsWithinLeaves(1, 1, 4)));

        JsonNode result = simulate(scenario, "--engine=" + engine + HOST_LINK);

        assertThat(result.findValue("slowdown").asDouble()).isBetween(1.1, 2.0);
    }

    @Test
    void aJobThatHasEndedChangesNothingForTheNextOnTheHostLink() throws IOException {
        String late = """
                version: 1
                fabric: '%s'
                workloads:
                  - {workload: allreduce, algorithm: in-switch, size: 2MiB, start: 1ms}
                """.formatted(hostsWithinLeaves(8, 1, 8));
        Path lone = Files.writeString(folder.resolve("job.yaml"), late);
        Path both = Files.writeString(folder.resolve("jobs.yaml"), late + "  - {workload: barrier}\n");

        JsonNode second = simulate(both, HOST_LINK.strip()).at("/workloads/0");

        assertThat(second.required("slowdown").asDouble()).isOne();
        // Jobs that never meet have that slowdown by definition, so only a run by itself can tell.
        assertThat(completionNs(second))
                .isEqualTo(completionNs(simulate(lone, HOST_LINK.strip()).at("/workloads/0")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void theTreesOfSeveralJobsKeepOutOfEachOthersWay(String engine) throws IOException {
        String job = "  - {workload: allreduce, algorithm: in-switch, size: 8MB, hosts: \"gpu[%d,%d,%d]\"}\n";
        Path scenario = Files.writeString(
                folder.resolve("jobs.yaml"),
                "version: 1\nfabric: '" + racks(6, 1, 3, 2) + "'\nworkloads:\n" + job.formatted(0, 3, 6)
                        + job.formatted(1, 4, 7) + job.formatted(2, 5, 8));

        assertThat(simulate(scenario, "--engine=" + engine + HOST_LINK).findValues("slowdown"))
                .hasSize(3)
                .allSatisfy(slowdown -> assertThat(slowdown.asDouble()).isLessThan(1.02));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void whatStaysWithinHostsIsCountedApartFromTheFabricsThroughput(String engine) throws IOException {
        JsonNode job = run(
                        "simulate",
                        Dumps.rails(folder, 4, 4, (_, _) -> false),
                        List.of(
                                "--workload=allreduce",
                                "--size=16MB",
                                HOST_LINK.strip(),
                                "--engine=" + engine,
                                "--fault=link-down spine:1 at 50us"))
                .at("/workloads/0");

        // Each ring has 16 hops, of which 4 leave a host.
        assertThat(job.required("host_link_bytes").asLong()).isEqualTo(30 * 16_000_000L * 12 / 16);
        assertThat(job.at("/throughput_before/gbps").asDouble()).isBetween(0.8 * 16 * 397, 16.0 * 397);
    }

    @Test
    void aJobAloneHasTheTreesThatItHadInCompany() throws IOException {
        String job = "  - {workload: allreduce, algorithm: in-switch, size: 8MB, hosts: \"gpu[%d,%d,%d]\"}\n";
        Path scenario = Files.writeString(
                folder.resolve("jobs.yaml"),
                "version: 1\nfabric: '" + racks(4, 1, 2, 2) + "'\nworkloads:\n" + job.formatted(0, 2, 4)
                        + job.formatted(1, 3, 5) + "faults: [rate leaf0:5 1xNDR at 20us]\n");

        JsonNode result = simulate(scenario, "--engine=flow" + HOST_LINK);

        assertThat(completionNs(result.at("/workloads/0"))).isGreaterThan(2 * completionNs(result.at("/workloads/1")));
        assertThat(result.findValues("slowdown"))
                .hasSize(2)
                .allSatisfy(slowdown -> assertThat(slowdown.asDouble()).isCloseTo(1, withinPercentage(2)));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aTreeGoesRoundASlowCableTwoLevelsBelowItsRoot(int slow) throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder core = sketch.addSwitch("core", 4, 0);
        for (int pod = 0; pod < 2; pod++) {
            NodeBuilder leaf = sketch.addSwitch("leaf" + pod, 4, 2);
            for (int i = 0; i < 2; i++) {
                NodeBuilder middle = sketch.addSwitch("middle" + pod + i, 2, 0);
                sketch.connect(middle, core);
                sketch.connect(leaf, middle, pod == 0 && i == slow ? "1xNDR" : "4xNDR");
            }
        }

        JsonNode result = simulate(
                Dumps.of(sketch.build(), folder),
                "--workload=allreduce --algorithm=in-switch --size=32MB --engine=flow");

        assertThat(completionNs(result)).isCloseTo(BUFFER_NS, withinPercentage(2));
    }

    @ParameterizedTest
    @CsvSource({"packet, 0us", "flow, 0us", "packet, 10us", "flow, 10us"})
    void aSumThatLosesALeafFailsAndHasNoThroughputAfter(String engine, String time) throws IOException {
        Run run = Run.ibtwin(
                "simulate",
                racks(2, 1, 2, 2),
                "--workload=allreduce",
                "--algorithm=in-switch",
                "--size=8MB",
                HOST_LINK.strip(),
                "--engine=" + engine,
                "--fault=switch-down leaf0 at " + time,
                "--json");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.json().findValue("failed_messages").asInt()).isPositive();
        assertThat(run.json().findValue("throughput_after")).isNull();
    }

    @ParameterizedTest
    @CsvSource({"in-switch, 1.75", "tree, 2"})
    void oneHostFillsItsOwnLink(String algorithm, double buffers) throws IOException {
        JsonNode result = simulate(
                hostsWithinLeaves(1, 1, 8),
                "--workload=allreduce --hosts=1 --size=64MB --algorithm=" + algorithm + HOST_LINK);

        assertThat(result.required("data_packets").asInt()).isZero();
        assertThat(completionNs(result)).isCloseTo(buffers * 64e6 / 450, withinPercentage(10));
    }

    @Test
    void hostsThatAreScatteredStaySoThoughTheyHaveTwoPorts() throws IOException {
        Path fabric = hostsWithinLeaves(1, 4, 2);
        String job = "--workload=allreduce --size=32MB --engine=flow --placement=";

        // The ring crosses the one cable once in each direction, or four times.
        assertThat(completionNs(simulate(fabric, job + "scattered")) / completionNs(simulate(fabric, job + "packed")))
                .isCloseTo(4, withinPercentage(10));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--workload=allreduce --size=32MB",
                "--workload=training --model-size=16M --layers=1 --compute-time=1ns"
            })
    void withoutAHostLinkARingStaysOnEachRailForAsLongAsItCan(String job) throws IOException {
        assertThat(completionNs(simulate(twoRails(), job + " --engine=flow")))
                .isCloseTo(2 * 7 / 8.0 * BUFFER_NS, withinPercentage(5));
    }

    @Test
    void aLostRailLeavesAJobItsHostsAndBorrowsNoSinglePorts() throws IOException {
        JsonNode runs = whatIf("--hosts=2 --fail=rail1");

        assertThat(runs.required("ranks_left_out").asInt()).isEqualTo(2);
        assertThat(runs.required("ranks_moved").asInt()).isZero();
    }

    @Test
    void aSplitThatAJobSurvivesDoesNotCostItARailWhenOneCableFailsToo() throws IOException {
        JsonNode runs = whatIf("--hosts=2 --fail=spine --fail=rail0:1");

        assertThat(runs.required("ranks_left_out").asInt()).isZero();
        assertThat(runs.at("/after/completion_ns")).isEqualTo(runs.at("/whole_job/completion_ns"));
    }

    @Test
    void aHostGoesAsAWholeWhereItsRestWouldSplitATensorGroup() throws IOException {
        String job = "--workload=training --model-size=1M --compute-time=1us --tensor-parallel=4";
        JsonNode runs = run("whatif", hostsWithinLeaves(4, 2, 4), job + " --engine=flow --fail=left:1" + HOST_LINK);

        assertThat(runs.at("/simulation/ranks_left_out").asInt()).isEqualTo(4);
        assertThat(runs.at("/simulation/after/hosts").asInt()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"scattered", "random"})
    void aRingOfHostsOnManyLeavesFinishesOneRailBeforeTheNext(String placement) {
        Run.ibtwin("design", "--hosts=32", "--rails=2", "--radix=16", "-o", folder.resolve("rails"))
                .succeeded();

        List<String> ports = simulate(
                        folder.resolve("rails/fabric.txt"),
                        "--workload=allreduce --engine=flow --placement=" + placement)
                .required("senders")
                .findValuesAsString("port");

        assertThat(ports.subList(0, 32)).allMatch(port -> port.contains("mlx5_0"));
        assertThat(ports.subList(0, 32))
                .isNotEqualTo(ports.subList(0, 32).stream().sorted().toList());
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "3, 1", "0, 3", "1, 4", "0, 5"})
    void hostsThatLackAnAdapterKeepTheOthersOnTheirRails(int missing, int hosts) throws IOException {
        Path fabric = Dumps.rails(folder, 6, 4, (host, rail) -> host < hosts && rail == missing);
        String job = "--workload=allreduce --size=320MB --engine=flow";
        double ringNs = 2 * (23.0 - hosts) / (24 - hosts) * 10 * BUFFER_NS;

        assertThat(completionNs(simulate(fabric, job + HOST_LINK))).isCloseTo(ringNs / 3, withinPercentage(2));
        assertThat(completionNs(simulate(fabric, job))).isCloseTo(ringNs, withinPercentage(2));
        assertThat(completionNs(simulate(fabric, job + " --algorithm=in-switch" + HOST_LINK)))
                .isCloseTo(10 * BUFFER_NS / 3, withinPercentage(3));
    }

    @Test
    void hostsThatLackDifferentAdaptersShareTheRailsThatAllHave() throws IOException {
        Path fabric = Dumps.rails(folder, 8, 4, (host, rail) -> rail == (host < 4 ? 0 : 3));
        String job = "--workload=allreduce --size=320MB --engine=flow";
        double ringNs = 2 * 23 / 24.0 * 10 * BUFFER_NS;

        // One ring of three goes from rail 3 to rail 0 and back, which the uplinks can carry.
        assertThat(completionNs(simulate(fabric, job + HOST_LINK))).isCloseTo(ringNs / 3, withinPercentage(2));
        assertThat(completionNs(simulate(fabric, job))).isCloseTo(ringNs, withinPercentage(2));
    }

    @ParameterizedTest
    @CsvSource({"0, -1", "-1, 0", "-1, 1", "2, 2", "3, -1"})
    void groupsOfHostsThatLackALeafAreMatchedUpByTheirSpines(int firstLacks, int secondLacks) throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder core = sketch.addSwitch("core", 4, 0);
        for (int rail = 0; rail < 4; rail++) {
            NodeBuilder spine = sketch.addSwitch("spine" + rail, 3, 0);
            sketch.connect(spine, core, "1xSDR");
            for (int group = 0; group < 2; group++) {
                NodeBuilder leaf = sketch.addSwitch("leaf" + rail + group, 4, 0);
                sketch.connect(leaf, spine);
                for (int host = 0; host < 3 && rail != (group == 0 ? firstLacks : secondLacks); host++) {
                    sketch.connect(leaf, Dumps.gpuAdapter(sketch, 3 * group + host, rail));
                }
            }
        }

        JsonNode result = simulate(
                Dumps.of(sketch.build(), folder), "--workload=allreduce --size=320MB --engine=flow" + HOST_LINK);

        int ranks = result.required("senders").size();
        assertThat(completionNs(result)).isCloseTo(2.0 * (ranks - 1) / ranks * 10 * BUFFER_NS / 3, withinPercentage(2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void crossedCablesCostTimeEvenIfAnotherHostLacksAnAdapter(boolean isUneven) throws IOException {
        Path fabric = Dumps.rails(folder, 6, 4, (host, rail) -> isUneven && host == 5 && rail == 3);
        String job = "--workload=allreduce --size=320MB --engine=flow" + HOST_LINK;
        double soundNs = completionNs(simulate(fabric, job));

        Files.writeString(fabric, Files.readString(fabric).replace("gpu2 mlx5_0", "gpu2 mlx5_9"));

        // A ring comes in by one uplink and leaves by the next, so most carry two.
        assertThat(completionNs(simulate(fabric, job))).isCloseTo(2 * soundNs, withinPercentage(2));
    }

    @Test
    void theRingsOfEachPipelineStageKeepToTheirRailsToo() throws IOException {
        String job = "--workload=training --model-size=1B --compute-time=1ms --pipeline-parallel=2 --engine=flow"
                + HOST_LINK;

        assertThat(completionNs(simulate(Dumps.rails(folder, 8, 4, (host, rail) -> host % 4 == 1 && rail < 2), job)))
                .isCloseTo(
                        completionNs(simulate(
                                Dumps.rails(folder, 8, 4, (host, rail) -> host % 4 == 1 && rail >= 2), job)),
                        withinPercentage(1));
    }

    @Test
    void aSumInTheSwitchesThatLosesALeafGoesOnWithAllHosts() {
        Run.ibtwin("design", "--hosts=16", "--rails=4", "--radix=16", "-o", folder.resolve("rails"))
                .succeeded();

        JsonNode runs = run(
                        "whatif",
                        folder.resolve("rails/fabric.txt"),
                        "--workload=allreduce --algorithm=in-switch --engine=flow --fail=leaf000" + HOST_LINK)
                .required("simulation");

        assertThat(runs.required("ranks_left_out").asInt()).isEqualTo(8);
        assertThat(runs.at("/after/hosts").asInt()).isEqualTo(16);
    }

    private JsonNode whatIf(String options) throws IOException {
        return run("whatif", twoRails(), "--workload=allreduce --engine=flow " + options + HOST_LINK)
                .required("simulation");
    }

    /** Two leaves, each with all the adapters of its hosts. */
    private Path hostsWithinLeaves(int cables, int hostsEach, int adapters) throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        List<NodeBuilder> leaves = List.of(sketch.addSwitch("left", 32, 0), sketch.addSwitch("right", 32, 0));
        for (int host = 0; host < 2 * hostsEach; host++) {
            for (int adapter = 0; adapter < adapters; adapter++) {
                sketch.connect(leaves.get(host / hostsEach), Dumps.gpuAdapter(sketch, host, adapter));
            }
        }
        for (int cable = 0; cable < cables; cable++) {
            sketch.connect(leaves.getFirst(), leaves.getLast());
        }
        return Dumps.of(sketch.build(), folder);
    }

    /** Three leaves under some spines, each with all the adapters of its hosts. */
    private Path racks(int spines, int cables, int hostsEach, int adapters) throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        List<NodeBuilder> tops = IntStream.range(0, spines)
                .mapToObj(i -> sketch.addSwitch("spine" + i, 32, 0))
                .toList();
        for (int rack = 0; rack < 3; rack++) {
            NodeBuilder leaf = sketch.addSwitch("leaf" + rack, 32, 0);
            for (int port = 0; port < hostsEach * adapters; port++) {
                sketch.connect(leaf, Dumps.gpuAdapter(sketch, rack * hostsEach + port / adapters, port % adapters));
            }
            for (int uplink = 0; uplink < spines * cables; uplink++) {
                sketch.connect(leaf, tops.get(uplink / cables));
            }
        }
        return Dumps.of(sketch.build(), folder);
    }

    private Path twoRails() throws IOException {
        return Dumps.rails(folder, 4, 2, (_, _) -> false);
    }

    private static JsonNode simulate(Path fabric, String options) {
        return run("simulate", fabric, options);
    }

    private static JsonNode run(String command, Path fabric, String options) {
        return run(command, fabric, List.of(options.split(" ")));
    }

    private static JsonNode run(String command, Path fabric, List<String> options) {
        return Run.ibtwin(Stream.concat(Stream.of(command, fabric, "--json"), options.stream())
                        .toArray())
                .json();
    }

    private static double completionNs(JsonNode result) {
        return result.required("completion_ns").asDouble();
    }
}
