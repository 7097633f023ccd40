package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SimulateTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"permutation, 32", "shift, 32", "incast, 31", "alltoall, 31", "allreduce, 62"})
    void eachWorkloadDeliversItsMultipleOfTheSize(String workload, long multiple) {
        JsonNode result = simulate("--workload " + workload + " --size 100kB --json")
                .succeeded()
                .json();

        assertThat(result.get("delivered_bytes").asLong()).isEqualTo(multiple * 100_000);
        assertThat(result.get("failed_messages").asLong()).isZero();
        assertThat(result.has("bus_bandwidth_gbps")).isEqualTo(workload.startsWith("all"));
    }

    @Test
    void theOptionsAddUpToOnePacketsLatency() throws IOException {
        Path matrix = Files.writeString(folder.resolve("one.cm"), "Nodes 2\n0->1 start 1000000 size 958\n");

        JsonNode result = run(
                        oneSwitch(3),
                        "--workload " + matrix + " --json --cable-length 2m --phy-latency 7ns --switch-latency 90ns"
                                + " --adapter-latency 50ns --host-latency 200ns")
                .json();

        double serialisationNs = (960 + 42) * 8 / 100.0;
        assertThat(result.get("completion_ns").asDouble())
                .isCloseTo(1000 + 2 * 200 + 2 * (10 + 7) + 90 + 50 + serialisationNs, within(0.001));
        assertThat(result.get("assumptions").findValuesAsString("setting"))
                .containsExactly("mtu", "ack-every", "buffer");
    }

    @Test
    void aLargeAllReduceHasTheBusBandwidthOfItsLinks() throws IOException {
        JsonNode result =
                run(oneSwitch(4), "--workload allreduce --size 256MiB --json").json();

        assertThat(result.get("bus_bandwidth_gbps").asDouble()).isCloseTo(100.0 * 4096 / 4122, withinPercentage(0.5));
    }

    @Test
    void aRingOverHostsWithTwoRailsCrossesBetweenTheRailsOnlyTwice() throws IOException {
        LinkRate rate = LinkRate.parse("4xEDR");
        FabricBuilder rails = Fabric.builder();
        List<NodeBuilder> leaves =
                List.of(rails.addNode(NodeKind.SWITCH, 1, "rail0", 5), rails.addNode(NodeKind.SWITCH, 2, "rail1", 5));
        rails.connect(leaves.getFirst(), 5, leaves.getLast(), 5, rate);
        for (int i = 0; i < 8; i++) {
            NodeBuilder adapter = rails.addNode(NodeKind.ADAPTER, 0x100 + 16 * i, "gpu" + i / 2 + " mlx5_" + i % 2, 1);
            rails.connect(adapter, 1, leaves.get(i % 2), 1 + i / 2, rate);
        }

        JsonNode result = run(Dumps.of(rails.build(), folder), "--workload allreduce --size 256MiB --json")
                .json();

        assertThat(result.get("bus_bandwidth_gbps").asDouble()).isCloseTo(100.0 * 4096 / 4122, withinPercentage(1));
    }

    @Test
    void uniformTrafficRunsAtItsLoad() throws IOException {
        JsonNode result = run(oneSwitch(16), "--workload uniform --load 40% --duration 1ms --mtu 4KiB --json")
                .json();

        assertThat(result.get("mean_host_gbps").asDouble()).isCloseTo(40.0 * 4096 / 4138, withinPercentage(3));
    }

    @Test
    void hostsAreRankedAsListedAndTheHotLinkIsNamed() throws IOException {
        Run run = run(oneSwitch(8), "--workload incast --hosts node00006,node[00001-00003]")
                .succeeded();

        assertThat(run.out())
                .contains("4 on 4 hosts")
                .containsPattern("Busiest links.*\nswitch:7 -> node00006 mlx5_0:1");
    }

    @Test
    void aNumberOfHostsTakesTheFirstOnes() throws IOException {
        JsonNode result = run(oneSwitch(8), "--workload shift --hosts 3 --json").json();

        assertThat(result.get("senders").findValuesAsString("port"))
                .containsExactly("node00000 mlx5_0:1", "node00001 mlx5_0:1", "node00002 mlx5_0:1");
    }

    @Test
    void theSeedChangesTheResultAndTheThreadsDoNot() {
        String options = "--workload permutation --cable-length 2m..50m --counters --json ";
        String alone = simulate(options + "--threads 1").succeeded().out();

        assertThat(simulate(options + "--threads 3").out()).isEqualTo(alone).contains("xmit_wait_ticks");
        assertThat(simulate(options + "--seed 2").out()).isNotEqualTo(alone);
    }

    @Test
    void aDeadlockIsBadNewsWithItsCycleAndNoCompletionTime() throws IOException {
        Path ring = Dumps.of(Fabrics.torus(2, "4xEDR", 7), folder);

        Run run = run(ring, "--routing minhop --workload shift --distance 6 --size 8MB");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("Deadlock on virtual lane 0").doesNotContain("Completion time");
        assertThat(run.out().lines())
                .filteredOn(line -> line.startsWith("  sw"))
                .hasSize(7);
        run(ring, "--workload shift --distance 6 --size 8MB").succeeded();
        run(ring, "--vls 4 --workload shift --distance 6 --size 8MB").succeeded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --size 1MB                                   | say what traffic to run
            --workload alreduce                          | is no workload and no file
            --workload shift --size 2M                   | --size: '2M' is no size
            --workload shift --distance 32               | sends each to itself
            --workload uniform --load 90                 | above 0 and at most 1
            --workload uniform --load high               | --load: 'high' is no share
            --workload uniform --load 1e-12              | give a shorter duration
            --workload shift --hosts 0                   | needs at least one
            --workload shift --mtu 9000                  | the MTU is one of
            --workload shift --ack-every 0               | ack-every must be 1 to
            --workload shift --threads 0                 | threads is 1 to
            --workload shift --cable-length 50m..2m      | the shorter given first
            --workload shift --switch-latency 0          | switch-latency must be 1 ns to
            --workload shift --hosts 33                  | only 32 hosts
            --workload shift --hosts 1                   | needs two host ports
            """)
    void aBadOptionIsRefusedWithItsCause(String options, String cause) {
        assertThat(simulate(options).refusal()).contains(cause);
    }

    @Test
    void aSmallThroughputDoesNotReadAsZero() {
        // One byte in a little over 1.1 us.
        assertThat(simulate("--workload shift --hosts 2 --size 1").out()).containsPattern("0\\.00[1-9]\\d* Gb/s");
    }

    @Test
    void needlessRetriesGiveNoShareAboveTheWhole() {
        assertThat(simulate("--workload incast --size 256KiB --ack-timeout 10us")
                        .succeeded()
                        .out())
                .contains("Sent again")
                .doesNotContain("%");
    }

    @Test
    void aJobThatFailsByLateAcksAloneSaysSo() {
        Run run = simulate("--workload shift --size 1 --cable-length 1000km --ack-timeout 1ms");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("raise --ack-timeout");
    }

    @Test
    void aJobThatFailsByNaksForReorderingSaysSo() {
        Run run = simulate("--workload permutation --adaptive --out-of-order off --retry-count 0");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("NAKs for packets out of order");
    }

    @Test
    void aJobThatFailsByBitErrorsCountsEachPacketOnceAndBlamesNoRoute() {
        String options = "--workload allreduce --algorithm in-switch --size 1MiB --ber 1e-7 --fec none";
        JsonNode result = simulate(options + " --json --counters").json();
        long damaged = result.findValues("rcv_errors").stream()
                .mapToLong(JsonNode::asLong)
                .sum();

        assertThat(result.required("discarded_packets").asLong()).isPositive().isEqualTo(damaged);
        assertThat(simulate(options).out())
                .contains("Bit errors damaged " + damaged + " packets")
                .doesNotContain("no way");
    }

    @Test
    void onlyTheDefaultDurationOfUniformTrafficIsCalledShort() {
        assertThat(simulate("--workload uniform").succeeded().err()).contains("longer duration");
        assertThat(simulate("--workload uniform --duration 10us").succeeded().err())
                .isEmpty();
    }

    @Test
    void anOptionThatTheWorkloadHasNoUseForIsPointedOut() {
        assertThat(simulate("--workload incast --load 0.5").succeeded().err()).contains("takes no load");
    }

    @ParameterizedTest
    @CsvSource({
        "ibnetdiscover/selene-compute-hdr.txt, 3675",
        "ibnetdiscover/sat11-director-putty-hdr.txt, 2328",
        "ibnetdiscover/topograph-ndr-2025.txt, 542",
        "ibnetdiscover/sx6036-qdr-fdr10.txt, 145",
        "ibnetdiscover/ufm-lab-mixed.txt, 12",
        "ibnetdiscover/dualport-full-flag.txt, 8",
        "ibnetdiscover/manpage-grouped-lmc1.txt, 5",
        "ibnetdiscover/stderr-mixed-in.txt, 6",
        "ibnetdiscover-p/avakas-qdr.txt, 281",
        "ibnetdiscover-p/plafrim-voltaire-qdr.txt, 125",
        "ibdiagnet2/ndr-sequoia.ibnetdiscover, 256",
        "iblinkinfo/teaker-qdr.transcribed.txt, 9"
    })
    void aPermutationRunsOnEachRealFabric(String file, long hostPorts) {
        JsonNode result = run(Corpus.file(file), "--workload permutation --size 64KiB --json")
                .succeeded()
                .json();

        assertThat(result.get("delivered_bytes").asLong()).isEqualTo(hostPorts * 65_536);
    }

    @ParameterizedTest
    @ValueSource(strings = {"25GB/s", "25000MB/s", "200Gbps", "200Gbit/s", "200gbit/s", "0.2Tb/s"})
    void theStagingRateTakesTheUnitsOfOtherRates(String rate) {
        String job = "--workload shift --hosts 2 --size 64KiB --json --staging-rate ";

        assertThat(simulate(job + rate).json())
                .isEqualTo(simulate(job + "200Gb/s").json())
                .isNotEqualTo(simulate(job + "25Gb/s").json());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--host-link 450G,1us",
                "--host-link 450gb/s,1us",
                "--staging-rate 450G",
                "--expect bus-bandwidth>=450G"
            })
    void aRateThatIsOftenQuotedInBytesMustSayWhichItMeans(String option) {
        assertThat(simulate("--workload allreduce " + option).refusal())
                .contains("450GB/s for bytes or 450Gb/s for bits");
    }

    private static Run simulate(String options) {
        return run(EXAMPLE, options);
    }

    private static Run run(Path fabric, String options) {
        return ibtwin(Stream.concat(Stream.of("simulate", fabric), Stream.of(options.split(" ")))
                .toArray());
    }

    private Path oneSwitch(int hosts) throws IOException {
        return Dumps.of(Fabrics.oneSwitch(hosts, "4xEDR"), folder);
    }
}
