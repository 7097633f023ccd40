package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Both engines must tell the same of a fault, a lane that is missing, and a partition. */
class EnginesUnderFaultsTest {
    private static final String IN_SWITCH = "--workload=allreduce;--algorithm=in-switch;--size=4MiB;";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--workload=shift;--size=4MiB;--ack-timeout=10;--fault=link-down leaf1:9 at 50us",
                "--workload=shift;--size=4MiB;--fault=rate leaf1:9 1xHDR at 50us",
                IN_SWITCH + "--fault=rate leaf1:1 1xHDR at 50us",
                IN_SWITCH + "--fault=pcie node01 2.0x8 at 50us"
            })
    void theThroughputAfterAFaultIsTheSame(String options) {
        JsonNode packets = simulate(EXAMPLE, options, "packet").succeeded().json();
        JsonNode flows = simulate(EXAMPLE, options, "flow").succeeded().json();

        assertThat(flows.findValue("throughput_after").required("gbps").asDouble())
                .isCloseTo(
                        packets.findValue("throughput_after").required("gbps").asDouble(), withinPercentage(5));
        assertClose(flows, packets, "completion_ns");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            packet | rate leaf1:1 1xHDR at 1ms
            flow   | rate leaf1:1 1xSDR at 1ms
            packet | link-down leaf1:9 at 1ms
            flow   | link-down leaf1:9 at 1ms
            """)
    void uniformTrafficIsReadWhileItIsPostedAndWithoutItsBacklog(String engine, String fault) {
        String options = "--workload=uniform;--duration=6ms;--load=0.2;--size=16KiB;--ack-timeout=6;--fault=" + fault;
        double offeredGbps = 32 * 0.2 * 198.5;

        JsonNode after = simulate(EXAMPLE, options, engine).json().findValue("throughput_after");

        assertThat(after.required("to_ns").asDouble()).isEqualTo(6e6);
        assertThat(after.required("catching_up").asBoolean()).isFalse();
        assertThat(after.required("gbps").asDouble()).isBetween(0.92 * offeredGbps, 1.03 * offeredGbps);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --size=1MiB;--fault=rate leaf1:9 4xHDR at 1800us | chance alone moves that throughput by 1
            --size=1MiB;--fault=rate leaf1:9 4xHDR at 200us  | give a later fault
            --size=16KiB;--fault=link-down leaf1:9 at 500us  | no throughput after
            """)
    void uniformTrafficThatIsTooShortToCompareSaysSo(String options, String note) {
        assertThat(simulate(EXAMPLE, "--workload=uniform;--load=0.3;--duration=2ms;" + options, "flow")
                        .err())
                .contains(note);
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aLinkWhoseRateHasChangedShowsBoth(String engine) {
        String options = "--workload=shift;--size=1MiB;--fault=rate leaf1:9 1xHDR at 20us";

        JsonNode links = simulate(EXAMPLE, options, engine).succeeded().json().required("busiest_links");

        assertThat(links.get(0).required("rate").asString()).isEqualTo("4xHDR");
        assertThat(links.get(0).required("final_rate").asString()).isEqualTo("1xHDR");
        assertThat(links.get(4).required("final_rate").asString()).isEqualTo("4xHDR");
    }

    @Test
    void aFaultThatSlowsAJobRanksAboveOneThatOnlyStallsItForAWhile() throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("job.yaml"),
                "version: 1\nfabric: '" + EXAMPLE.toAbsolutePath() + "'\nworkloads: [{workload: shift, size: 32MB}]\n");

        Run run = Run.ibtwin(
                "whatif",
                scenario,
                "--fault=link-down leaf1:9",
                "--fault=rate leaf1:1 1xSDR",
                "--ack-timeout=10",
                "--engine=flow",
                "--moments=1",
                "--top=1");

        assertThat(run.out()).contains("rate leaf1:1").doesNotContain("link-down leaf1:9");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            settings: {pcie: 3.0x8}                               | --adapter=ConnectX-7 | --pcie=3.0x8;--adapter=ConnectX-7
            partitions: default.conf\\nsettings: {adaptive-levels: 1} | --mtu=4096           | --adaptive
            """)
    void aScenarioGivesWhatItsLikeInOptionsGives(String keys, String option, String options) throws IOException {
        Files.writeString(folder.resolve("default.conf"), "Default=0x7fff, sl=1 : ALL=full;\n");
        Path scenario = Files.writeString(
                folder.resolve("job.yaml"),
                "version: 1\nfabric: '" + EXAMPLE.toAbsolutePath() + "'\nworkloads: [{workload: permutation}]\n"
                        + keys.replace("\\n", "\n"));

        assertThat(simulate(scenario, option, "packet").succeeded().json().required("completion_ns"))
                .isEqualTo(simulate(EXAMPLE, "--workload=permutation;" + options, "packet")
                        .json()
                        .required("completion_ns"));
    }

    @Test
    void aThroughputExpectedOfFixedWorkGetsANote() {
        String options = "--fault=rate leaf1:9 4xHDR at 10us;--expect=throughput-kept >= 95%;--workload=";

        assertThat(simulate(EXAMPLE, options + "shift", "flow").err()).contains("fixed amount of work");
        assertThat(simulate(EXAMPLE, options + "uniform", "flow").err()).doesNotContain("fixed amount of work");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2m", "100m", "300m"})
    void aReductionWaitsForItsWindowOnLongCables(String length) {
        String options = "--workload=allreduce;--algorithm=in-switch;--size=1MB;--mtu=256;--cable-length=" + length;

        assertClose(
                simulate(EXAMPLE, options, "flow").json(),
                simulate(EXAMPLE, options, "packet").json(),
                "completion_ns");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--sl2vl=15", "--fault=switch-down spine1 at 50us"})
    void aReductionThatFailsHasDeliveredAndLostAsMuch(String option) {
        JsonNode packets = simulate(EXAMPLE, IN_SWITCH + option, "packet").json();
        JsonNode flows = simulate(EXAMPLE, IN_SWITCH + option, "flow").json();

        assertThat(flows.findValue("failed_messages").asInt()).isEqualTo(32);
        assertClose(flows, packets, "delivered_bytes");
        assertClose(flows, packets, "discarded_packets");
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void theTimelineTellsWhenAReductionGivesUp(String engine) {
        String options = IN_SWITCH + "--ack-timeout=10;--retry-count=1;--fault=switch-down spine1 at 50us";
        double twoTimeoutsNs = 2 * 4096 * 1024;

        assertThat(simulate(EXAMPLE, options, engine).json().required("timeline"))
                .filteredOn(event -> event.toString().contains("32 ranks gave up waiting for the sum"))
                .singleElement()
                .satisfies(event -> assertThat(event.required("time_ns").asDouble())
                        .isCloseTo(50_000 + twoTimeoutsNs, withinPercentage(1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void eachTryThatALimitedMemberDropsIsALostPacket(String engine) throws IOException {
        Path scenario = inPartition("workload: shift, size: 64, hosts: \"node[13-14]\"");

        assertThat(simulate(scenario, "--retry-count=2", engine)
                        .json()
                        .required("lost_packets")
                        .asInt())
                .isEqualTo(2 * 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void limitedMembersAreNotBlamedForADeadLink(String engine) throws IOException {
        Path scenario = inPartition("workload: allreduce, algorithm: in-switch, hosts: \"node[11-16]\"");

        Run run = simulate(scenario, "--fault=link-down node11:1 at 0us", engine);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).doesNotContain("limited members");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in-switch | node[05-12] | 1 | does not hold
            in-switch | node[11-16] | 0 |
            ring      | node[13-16] | 1 | are limited members
            ring      | node[12-13] | 0 |
            """)
    void aPartitionStopsTheSameJobsAndIsNamed(String algorithm, String hosts, int status, String note)
            throws IOException {
        Path scenario = inPartition("workload: allreduce, algorithm: %s, hosts: \"%s\"".formatted(algorithm, hosts));

        assertThat(Stream.of("packet", "flow")).allSatisfy(engine -> {
            Run run = simulate(scenario, "--jitter=3us", engine);

            assertThat(run.status()).isEqualTo(status);
            assertThat(run.err().contains(note == null ? "partition" : note)).isEqualTo(note != null);
        });
    }

    private Path inPartition(String workload) throws IOException {
        return Files.writeString(folder.resolve("keys.yaml"), """
                version: 1
                fabric: '%s'
                partitions:
                  - {name: B, pkey: 0x20, full: "node[09-12]", limited: "node[13-16]"}
                workloads:
                  - {partition: B, %s}
                """.formatted(EXAMPLE, workload));
    }

    private static void assertClose(JsonNode flows, JsonNode packets, String key) {
        assertThat(flows.findValue(key).asDouble())
                .as(key)
                .isCloseTo(packets.findValue(key).asDouble(), withinPercentage(5));
    }

    private static Run simulate(Path input, String options, String engine) {
        return ibtwin(
                Stream.concat(Stream.of("simulate", input, "--json", "--engine", engine), Stream.of(options.split(";")))
                        .toArray());
    }
}
