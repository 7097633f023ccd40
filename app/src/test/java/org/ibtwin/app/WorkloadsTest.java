package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.ExampleJobs.completionNs;
import static org.ibtwin.app.ExampleJobs.simulate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class WorkloadsTest {
    private static final double HDR_PAYLOAD_GBPS = 200.0 * 4096 / 4122;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "all_reduce,     1000 250 float sum -1,  1.75",
        "all_gather,     896 28 float none -1,   0.875",
        "reduce_scatter, 896 28 float sum -1,    0.875",
        "alltoall,       896 28 float none -1,   0.875",
        "broadcast,      1000 250 float none 0,  1"
    })
    void aRangeOfSizesGivesTheTableOfNcclTests(String collective, String firstCase, double busFactor) {
        String options = collective + " --hosts 8 --size 1000..1MB:1000";

        List<String[]> rows = simulate(options)
                .succeeded()
                .out()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.strip().split(" +"))
                .toList();
        JsonNode last = simulate(options + " --json").json().get("rows").get(1);

        assertThat(rows).hasSize(2).allMatch(cells -> cells.length == 13);
        assertThat(rows.getFirst()).startsWith(firstCase.split(" "));
        double ns = last.get("completion_ns").asDouble();
        assertThat(Double.parseDouble(rows.getLast()[5])).isCloseTo(ns / 1000, within(0.005));
        assertThat(Double.parseDouble(rows.getLast()[7]))
                .isCloseTo(last.get("bytes").asLong() / ns * busFactor, within(0.005));
    }

    @Test
    void aTrainingStepExposesTheGradientsThatOutlastItsBackwardPass() {
        JsonNode step = simulate("training --hosts 4 --model-size 10M --layers 4 --compute-time 120us --json")
                .json();

        // The first of four layers is ready a quarter into the backward pass, which takes two thirds of the time.
        double ringNs = 4 * completionNs("allreduce --hosts 4 --size 5MB --json");
        assertThat(step.get("exposed_communication_ns").asDouble()).isCloseTo(ringNs - 60_000, withinPercentage(1));
        assertThat(step.get("step_time_ns").asDouble()
                        - step.get("exposed_communication_ns").asDouble())
                .isCloseTo(120_000, within(1.0));
    }

    @ParameterizedTest
    @CsvSource({"0", "1"})
    void storageIsBoundByTheLinkOfItsServer(String reads) {
        JsonNode result = simulate("storage --hosts 5 --requests 100 --json --reads " + reads)
                .json();

        assertThat(result.get("block_throughput_gbps").asDouble()).isCloseTo(HDR_PAYLOAD_GBPS, withinPercentage(1));
        // By Little's law, with 4 clients of 8 requests each.
        assertThat(result.get("response_time_p50_ns").asDouble())
                .isCloseTo(32e9 / result.get("requests_per_second").asDouble(), withinPercentage(5));
    }

    @Test
    void storageShowsTheThroughputOfBlocksAndNotThatOfAReadersCommands() {
        assertThat(simulate("storage --hosts 5 --requests 10").succeeded().out())
                .contains("Block throughput")
                .doesNotContain("Throughput per rank");
    }

    @Test
    void theLastHostsServeInWhateverOrderTheirAdaptersAreListed() {
        String hosts = "--hosts=node[000-003] mlx5_0,node[000-003] mlx5_1";

        assertThat(Run.ibtwin("simulate", rails(), "--workload=storage", "--servers=1", "--requests=5", hosts)
                        .succeeded()
                        .out())
                .contains("6 clients of 2 server ports");
    }

    @ParameterizedTest
    @CsvSource({"4, false", "5, true"})
    void aTrainingStepThatEndsWithinAHostIsSaidToBeUneven(int ranks, boolean isUneven) {
        String job = "--workload=training --model-size=1M --compute-time=1us --host-link=450GB/s,1us --data-parallel=";

        Run run = Run.ibtwin(Stream.concat(Stream.of("simulate", rails()), Stream.of((job + ranks).split(" ")))
                .toArray());

        assertThat(run.succeeded().err().contains("those with the fewest set the pace"))
                .isEqualTo(isUneven);
    }

    @Test
    void aHostListWithoutItsZerosGetsThePaddedNameFirst() {
        assertThat(simulate("shift --hosts node[1-4]").refusal()).contains("the nearest names are node01,");
    }

    @ParameterizedTest
    @CsvSource({"packed", "scattered", "random"})
    void adaptersWithoutANameAreNotPickedAmongNamedHosts(String placement) {
        Path dump = Corpus.file("ibnetdiscover/topograph-ndr-2025.txt");

        JsonNode senders = Run.ibtwin(
                        "simulate", dump, "--workload=barrier", "--hosts=20", "--placement", placement, "--json")
                .json()
                .required("senders");

        assertThat(senders)
                .hasSizeGreaterThan(20)
                .noneMatch(sender -> sender.toString().contains("MT4129"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            training --model-size 1M --compute-time 1us | exposed-communication | exposed_communication_ns | ns
            storage --requests 5                        | response-time-p99     | response_time_p99_ns     | ns
            storage --requests 5                        | block-throughput      | block_throughput_gbps    | Gb/s
            """)
    void aWorkloadsOwnFigureCanBeExpected(String job, String metric, String key, String unit) {
        long figure = simulate(job + " --json").json().required(key).asLong();

        assertThat(simulate(job + " --expect=" + metric + "<" + (figure + 1) + unit)
                        .status())
                .isZero();
        assertThat(simulate(job + " --expect=" + metric + "<" + (figure - 1) + unit)
                        .status())
                .isOne();
    }

    /** One QDR link carries 32 Gb/s, or 4 bytes in a nanosecond. */
    @Test
    void anAllToAllOverTwoWeightedPortsIsNotPacedDownToOne() {
        Path fabric = folder.resolve("dual").resolve("fabric.txt");
        Run.ibtwin("design", "--hosts", "12", "--shape", "dual-star", "--speed", "QDR", "-o", folder.resolve("dual"))
                .succeeded();

        JsonNode result = Run.ibtwin(
                        "simulate",
                        fabric,
                        "--workload",
                        "alltoall",
                        "--size",
                        "768KiB",
                        "--failover",
                        "weighted 1:1",
                        "--json")
                .json();

        assertThat(result.get("completion_ns").asDouble()).isLessThan(0.8 * 11 * 65_536 / 4);
    }

    /** A request alone takes 49.5 us, and the server's link has room for those of all 7 clients. */
    @Test
    void storageClientsDoNotStayInStep() {
        String job = "storage --hosts 8 --outstanding 1 --service-time 40us --requests 300 --reads 0 --json";

        assertThat(completionNs(job)).isCloseTo(300 * 49_500, withinPercentage(6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aShortFlowOfAMatrixPassesALongOneBetweenTheSameNodes(String engine) throws IOException {
        Path matrix = Files.writeString(folder.resolve("pair.cm"), """
                Nodes 4
                0->1 start 0 size 10000000
                0->1 start 1000 size 1000 send_done_trigger 1
                2->3 trigger 1 size 10000000
                trigger id 1 oneshot
                """);

        assertThat(completionNs(matrix + " --json --engine " + engine))
                .isCloseTo(8e7 / HDR_PAYLOAD_GBPS, withinPercentage(3));
    }

    @Test
    void aLoneStorageRequestTakesItsServiceTimeMore() {
        String options = "storage --hosts 2 --requests 3 --outstanding 1 --json --service-time ";

        assertThat(completionNs(options + "80us") - completionNs(options + "0")).isCloseTo(240_000, within(0.01));
    }

    @Test
    void aTraceOfWholeMachinesNeedsAHostForEachRank() throws IOException {
        Path machines = Files.writeString(
                folder.resolve("machines.goal"),
                "num_ranks 3\nrank 0 {\nsend 1b to 1 nic 1\n}\nrank 1 {\nrecv 1b from 0 nic 1\n}\nrank 2 {\n}");
        Path fabric = rails();

        assertThat(Run.ibtwin("simulate", fabric, "--workload", machines).refusal())
                .contains("3 would share 2 hosts");
        assertThat(Run.ibtwin("simulate", fabric, "--workload", machines, "--hosts=node[000-003] mlx5_0")
                        .succeeded()
                        .out())
                .contains("3 on 3 hosts");
    }

    @Test
    void aTraceThatFitsIntoOneHostSaysThatTheFabricIsIdle() throws IOException {
        Path pair = Files.writeString(
                folder.resolve("pair.goal"), "num_ranks 2\nrank 0 {\nsend 1b to 1\n}\nrank 1 {\nrecv 1b from 0\n}\n");

        assertThat(Run.ibtwin("simulate", rails(), "--workload", pair, "--host-link=450GB/s,1us")
                        .succeeded()
                        .err())
                .contains("the fabric carries nothing");
    }

    @Test
    void aRangeWithEqualEndsIsATableOfOneRow() {
        assertThat(simulate("allreduce --hosts 4 --size 1MiB..1MiB --json")
                        .json()
                        .required("rows"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ../examples/halo.goal --hosts 3                       | halo.goal:2: the trace has 4 ranks, but there are only 3
            shift --size 1..8                                     | a range of sizes is for
            allreduce --size 8..1                                 | a range goes up
            allgather --size 8..64                                | this range ends below 512 bytes
            allreduce --algorithm star                            | --algorithm: 'star' is none of ring, tree
            allreduce --chunk-size 0                              | a chunk has at least 1 byte
            training --compute-time 1ms                           | needs a model-size
            training --model-size 7                               | is no number of parameters
            training --tensor-parallel 64                         | makes 64 ranks, but these hosts can run 2 to 32
            training --expert-parallel 64                         | data-parallel 64 (for expert-parallel 64)
            training --expert-parallel 3 --data-parallel 32      | must divide data-parallel 32
            training --model-size 1B --compute-time 1ms --pipeline-parallel 3 | 32 layers do not divide among 3
            storage --servers 32                                  | none is left to be a client
            storage --requests 1100 --outstanding 1 --hosts 2 --service-time 1000s | would last over 1000000 s
            incast --size 1000TB --engine flow --staging-rate 1Gb/s | would last over 1000000 s
            allreduce --size 1KiB..4KiB --counters                | give one --size
            storage --reads 70                                    | a share is 0 to 1
            """)
    void aJobThatCannotRunIsRefused(String options, String message) {
        assertThat(simulate(options).refusal()).contains(message);
    }

    @Test
    void jobsThatShareALinkTakeTwiceAsLongAndOneKeptApartNoLonger() throws IOException {
        Path scenario = Files.writeString(folder.resolve("jobs.yaml"), """
                version: 1
                fabric: %s
                workloads:
                  - {workload: shift, size: 8MB, hosts: 2}
                  - {workload: incast, size: 8MB, hosts: "node01,node02"}
                  - {workload: incast, size: 8MB, hosts: "node01,node03"}
                """.formatted(Run.EXAMPLE));

        JsonNode jobs =
                Run.ibtwin("simulate", scenario, "--json").succeeded().json().get("workloads");

        assertThat(jobs.get(0).get("slowdown").asDouble()).isEqualTo(1);
        assertThat(jobs.get(1).get("slowdown").asDouble()).isCloseTo(2, withinPercentage(3));
        assertThat(jobs.get(2).get("slowdown").asDouble()).isCloseTo(2, withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void connectionsThatOpenWhileAHostHasNoPowerWorkOnceItIsBack(String engine) {
        Run run = Run.ibtwin(
                "simulate",
                Run.EXAMPLE,
                "--workload=shift",
                "--hosts=node02,node05",
                "--size=1MB",
                "--fault=host-down node05 at 0us for 10ms",
                "--engine",
                engine,
                "--json");

        assertThat(run.succeeded().json().required("delivered_bytes").asLong()).isEqualTo(2_000_000);
    }

    @Test
    void aTrainingStepThatKeepsToItsRailsSendsNothingBetweenThem() {
        Run.ibtwin("design", "--hosts=32", "--rails=8", "--switch=QM9700", "-o", folder.resolve("pod"))
                .succeeded();

        Run run = Run.ibtwin(
                "simulate",
                folder.resolve("pod/fabric.txt"),
                "--workload=training",
                "--model-size=10M",
                "--compute-time=1ms",
                "--hosts=3",
                "--tensor-parallel=8",
                "--host-link=450GB/s,1us",
                "--engine=flow",
                "--fault=switch-down spine[000-003]",
                "--managers=none",
                "--json");

        assertThat(run.succeeded().json().required("failed_messages").asLong()).isZero();
    }

    @Test
    void aHostThatStandsInTakesItsPlaceByNameSoTheRingIsNoSlower() {
        Run run = Run.ibtwin(
                "whatif", Run.EXAMPLE, "--fail=leaf1:3", "--workload=allreduce", "--hosts=16", "--routing=ftree");

        assertThat(run.succeeded().out())
                .contains(simulate("allreduce --routing ftree --hosts node[01-02,04-17]")
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("Completion time"))
                        .map(line -> line.substring(line.lastIndexOf("  ")))
                        .findFirst()
                        .orElseThrow());
        assertThat(run.err()).contains("those of ibtwin's repair");
    }

    @ParameterizedTest
    @CsvSource({"ring, 1.5", "in-switch, 1"})
    void anAllReduceOfStagedBlocksSaysHowToOverlapTheCopies(String algorithm, double buffersCopied) {
        String job = "allreduce --size 64MiB --hosts 4 --engine flow --staging-rate 10GB/s --algorithm " + algorithm;

        assertThat(simulate(job).err()).contains("chunk-size of 512KiB");
        assertThat(simulate(job + " --chunk-size 512KiB").err()).doesNotContain("chunk-size");
        assertThat(completionNs(job + " --chunk-size 512KiB --json"))
                .isCloseTo(buffersCopied * (64 << 20) / 10, withinPercentage(3));
    }

    @Test
    void aSumInTheSwitchesWaitsForItsInterruptAndPaysForMpi() {
        String job = "allreduce --algorithm in-switch --size 8 --json";
        double plainNs = completionNs(job);

        assertThat(completionNs(job + " --coalesce-time 100us") - plainNs)
                .isCloseTo(100_000 + 2_000, withinPercentage(1));
        assertThat(completionNs(job + " --mpi") - plainNs).isCloseTo(60, withinPercentage(5));
    }

    @ParameterizedTest
    @CsvSource({
        "--hosts 4, true",
        "--hosts 4 --chunk-size 512KiB, false",
        "--hosts 4 --algorithm tree, false",
        "--hosts 4 --pipeline-parallel 4, false"
    })
    void aTrainingStepSaysSoTooIfItsGradientsAreStagedInLargeBlocks(String options, boolean isNoted) {
        Run run =
                simulate("training --model-size 1B --compute-time 9ms --engine flow --staging-rate 10GB/s " + options);

        assertThat(run.succeeded().err().contains("chunk-size of 512KiB")).isEqualTo(isNoted);
    }

    @ParameterizedTest
    @CsvSource({
        "broadcast, 16, seed, true",
        "broadcast, 2, seed, false",
        "broadcast, 16, chunk-size, false",
        "allreduce, 16, seed, false"
    })
    void aFlowRunOfManyChunksSaysWhatWouldBeQuicker(String workload, int ranks, String option, boolean says) {
        Fabric fabric = FabricReader.read(Path.of(Run.EXAMPLE.toString())).fabric();
        Job job = Job.of(workload).withSizeBytes(32L << 30).with(option, "1000000");

        JobPlan plan = job.plan(
                fabric,
                fabric.hostPorts().subList(0, ranks),
                SimulationSettings.defaults().withEngine(SimulationEngine.FLOW));

        assertThat(plan.notices().toString().contains("a larger chunk-size is quicker"))
                .isEqualTo(says);
    }

    private Path rails() {
        Run.ibtwin("design", "--hosts=4", "--rails=2", "--switch=QM9700", "-o", folder.resolve("rails"))
                .succeeded();
        return folder.resolve("rails/fabric.txt");
    }
}
