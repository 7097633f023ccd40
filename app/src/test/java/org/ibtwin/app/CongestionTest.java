package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CongestionTest {
    @TempDir
    Path folder;

    @Test
    void aBareAdaptiveLeavesTheFabricItsPlaceAndOffOutranksItsFigures() {
        JsonNode on = ibtwin("simulate", "--adaptive", EXAMPLE, "--workload=permutation", "--size=200kB", "--json")
                .json();
        JsonNode off = simulate("permutation", "--adaptive-threshold=1", "--adaptive", "off")
                .json();

        assertThat(on.get("reordered_packets").asLong()).isPositive();
        assertThat(off).isEqualTo(simulate("permutation").json());
    }

    @ParameterizedTest
    @CsvSource({
        "--adaptive, 1xFDR at 0us",
        "--adaptive, 1xSDR at 0us for 300us",
        "--adaptive-ageing=50us, 1xSDR at 0us",
        "--engine=flow, 1xSDR at 0us"
    })
    void aVerySlowLinkAmongAdaptiveWaysIsNamedSinceTheTimeIsChance(String option, String slowdown) {
        Run slowed = simulate("alltoall", option, "--adaptive-levels=0", "--fault=rate leaf1:9 " + slowdown);

        assertThat(slowed.json().required("notices").findValuesAsString("code")).contains("time-by-chance");
        assertThat(slowed.err()).contains("1 very slow link (leaf1:9 <-> spine1:1)");
    }

    @ParameterizedTest
    @CsvSource({
        "off, 1xSDR, 9, 9", // Static routes
        "on, 1xHDR, 9, 9", // Only four times slower
        "on, 1xSDR, 1, 1", // A host's link
        "on, 1xSDR, 9, 16" // All links up from a leaf
    })
    void noTimeIsCalledChanceUnlessPacketsChooseBetweenFarSlowerAndFasterLinks(
            String adaptive, String rate, int firstPort, int lastPort) {
        Stream<String> faults = IntStream.rangeClosed(firstPort, lastPort)
                .mapToObj(port -> "--fault=rate leaf1:" + port + " " + rate + " at 0us");
        String[] options =
                Stream.concat(Stream.of("--adaptive=" + adaptive), faults).toArray(String[]::new);

        assertThat(simulate("alltoall", options).json().required("notices").findValuesAsString("code"))
                .doesNotContain("time-by-chance");
    }

    @Test
    void acksThatTakeNoTimeAmongFlowsMakeNoLinkLookVerySlow() {
        Run run = ibtwin(
                "simulate",
                EXAMPLE,
                "--workload=storage",
                "--size=4MiB",
                "--adaptive",
                "--engine=flow",
                "--fault=rate leaf1:9 1xHDR at 0us");

        assertThat(run.succeeded().err()).doesNotContain("sent traffic over");
    }

    /** What comes from another pod has four turns at the slow link, and what comes from its own has one. */
    @Test
    void bothEnginesDivideASlowLinkAlikeBetweenNearAndFarSenders() {
        Function<String, Double> completionNs = engine -> ibtwin(
                        "simulate",
                        EXAMPLE.resolveSibling("three-level.txt"),
                        "--workload=allgather",
                        "--hosts=17",
                        "--placement=random",
                        "--size=8MiB",
                        "--adaptive",
                        "--engine",
                        engine,
                        "--json")
                .json()
                .required("completion_ns")
                .asDouble();

        assertThat(completionNs.apply("flow")).isCloseTo(completionNs.apply("packet"), withinPercentage(5));
    }

    @ParameterizedTest
    @CsvSource({"30, true", "32, false"})
    void collisionsThatRanksMayPassOnAreNotedThoughNoSenderWaitsLong(int hosts, boolean collide) {
        Run run = ibtwin(
                "simulate",
                EXAMPLE,
                "--workload=alltoall",
                "--size=64MiB",
                "--hosts=" + hosts,
                "--placement=scattered",
                "--engine=flow");

        assertThat(run.err().contains("flows collide now and then")).isEqualTo(collide);
    }

    @Test
    void anIncastIsRootedAtItsReceiver() {
        JsonNode trees = simulate("incast").json().get("congestion_trees");

        assertThat(trees.get(0).get("to").asString()).startsWith("node01");
    }

    @Test
    void theTreeOfABriefFaultIsSeenWhileItLasts() {
        JsonNode run = ibtwin(
                        "simulate",
                        EXAMPLE,
                        "--workload=shift",
                        "--size=32MiB",
                        "--fault=rate leaf1:3 1xQDR at 700us for 60us",
                        "--json")
                .json();

        JsonNode tree = run.at("/workloads/0/congestion_trees/0");
        assertThat(tree.get("root").asString()).isEqualTo("leaf1:3");
        assertThat(tree.get("seen_ns").asDouble()).isBetween(700e3, 760e3);
    }

    @Test
    void anOpenSmConfMeansWhatTheOptionsDo() throws IOException {
        Path conf = Files.writeString(folder.resolve("opensm.conf"), """
                qos TRUE
                max_op_vls 3
                qos_sl2vl 1,1
                qos_swe_sl2vl 6,1
                qos_policy_file /etc/opensm/qos-policy.conf
                congestion_control TRUE
                cc_sw_cong_setting_control_map 0x14
                cc_sw_cong_setting_threshold 0x0F
                cc_sw_cong_setting_marking_rate 2
                cc_ca_cong_setting_control_map 0x0001
                cc_ca_cong_setting_ccti_timer 0 125
                cc_ca_cong_setting_ccti_increase 0 3
                cc_ca_cong_setting_ccti_min 0 0
                cc_ca_cong_setting_ccti_timer 1 9
                cc_cct 0:0,1:3,0:40,0:90
                """);

        Run byFile = simulate("incast", "--opensm-conf", conf.toString());
        Run byOptions = simulate(
                "incast",
                "--sl2vl=2",
                "--cc-threshold=15",
                "--cc-marking-rate=2",
                "--cc-timer=128us",
                "--cc-increase=3",
                "--cc-table=0:0,2:6,1:80,0:90");

        for (String key : List.of("senders", "packet_latency", "congestion_trees", "assumptions")) {
            assertThat(byFile.json().get(key)).isEqualTo(byOptions.json().get(key));
        }
        assertThat(byFile.json().get("completion_ns"))
                .isNotEqualTo(simulate("incast").json().get("completion_ns"));
        assertThat(byFile.err())
                .hasLineCount(2)
                .contains("the model leaves out qos_policy_file", "max_op_vls leaves each link 4 data lanes");
    }

    @ParameterizedTest
    @CsvSource({"1, true", "12, false"})
    void aThresholdThatNoQueueReachesDrawsANote(int threshold, boolean isOutOfReach) throws IOException {
        Path scenario = Files.writeString(folder.resolve("jobs.yaml"), """
                version: 1
                fabric:
                  rate: 4xEDR
                  switches: near, far
                  hosts: a[1-2], b1
                  links:
                    - {from: "a[1-2]", to: near}
                    - {from: b1, to: far}
                    - {from: near, to: far, rate: 4xNDR}
                workloads:
                  - {workload: incast, size: 4MiB, hosts: "b1,a[1-2]"}
                """);

        Run run = Run.ibtwin("simulate", scenario, "--cc-threshold=" + threshold, "--json");

        assertThat(run.json().at("/workloads/0/congestion_notifications").asLong() == 0)
                .isEqualTo(isOutOfReach);
        assertThat(run.err().contains("no sender got a BECN")).isEqualTo(isOutOfReach);
    }

    @ParameterizedTest
    @CsvSource({"1, true", "2, false"})
    void maxOpVlsDecidesWhetherJobsShareALaneEvenWithoutQos(int code, boolean isHeldUp) throws IOException {
        Path conf = Files.writeString(folder.resolve("opensm.conf"), "qos FALSE\nmax_op_vls " + code + "\n");
        Path scenario = Files.writeString(folder.resolve("jobs.yaml"), """
                version: 1
                fabric:
                  rate: 4xHDR
                  switches: near, far
                  hosts: a[1-2], b[1-5]
                  links:
                    - {from: "a[1-2]", to: near}
                    - {from: "b[1-5]", to: far}
                    - {from: near, to: far}
                workloads:
                  - {workload: incast, size: 2MiB, hosts: "b1,a1", service-level: 1}
                  - {workload: incast, size: 2MiB, hosts: "b[2-5],a2"}
                """);

        JsonNode result = Run.ibtwin("simulate", scenario, "--opensm-conf", conf, "--json")
                .json();

        assertThat(result.findValue("slowdown").asDouble() > 2).isEqualTo(isHeldUp);
        Run.ibtwin("simulate", scenario, "--opensm-conf", conf, "--engine=flow").succeeded();
    }

    @ParameterizedTest
    @CsvSource({"2m, 128KiB", "160m, 128KiB", "50m, 64KiB"})
    void aRootMarksEachSendersPacketsAlikeHoweverMuchCreditIsOnItsCable(String length, String buffer)
            throws IOException {
        JsonNode result = ibtwin(
                        "simulate",
                        twoJobsOnATrunk(),
                        "--cc-increase=0",
                        "--cable-length=2m",
                        "--cable=near:9 length=" + length,
                        "--buffer=" + buffer,
                        "--json")
                .json();

        // Each has 2,048 packets, and one in two is marked.
        assertThat(result.findValues("congestion_notifications"))
                .hasSize(2)
                .allSatisfy(becns -> assertThat(becns.asDouble()).isCloseTo(1024, withinPercentage(5)));
    }

    @ParameterizedTest
    @CsvSource({"packet", "flow"})
    void aCableThatOutlastsTheBufferIsNamedWithTheShareThatItCarries(String engine) throws IOException {
        Path scenario = twoJobsOnATrunk();
        Function<String, Run> withTrunkOf = length ->
                ibtwin("simulate", scenario, "--engine=" + engine, "--cable=near:9 length=" + length, "--json");
        Function<Run, Double> timeNs =
                run -> run.json().at("/workloads/0/completion_ns").asDouble();

        Run near = withTrunkOf.apply("150m");
        Run far = withTrunkOf.apply("470m");

        assertThat(near.err()).doesNotContain("credit comes back");
        assertThat(timeNs.apply(near) / timeNs.apply(far)).isCloseTo(0.49, withinPercentage(3));
        assertThat(far.err()).containsOnlyOnce("on 1 link (near:9 <-> far:9), so a lane there gets as little as 49%");
    }

    @ParameterizedTest
    @CsvSource({"180m, false", "200m, true", "470m, true"})
    void aNoteTellsWhenARootsCableIsTooLongForItToMark(String length, boolean isTooLong) throws IOException {
        Run run = ibtwin("simulate", twoJobsOnATrunk(), "--cc-increase=0", "--cable=near:9 length=" + length, "--json");

        assertThat(run.json().findValue("congestion_notifications").asInt() < 100)
                .isEqualTo(isTooLong);
        assertThat(run.err().contains("marks next to nothing")).isEqualTo(isTooLong);
    }

    @Test
    void aNoteTellsThatASumInTheSwitchesIgnoresCongestionControl() {
        assertThat(simulate("allreduce", "--algorithm=in-switch", "--congestion-control")
                        .err())
                .contains("does not slow down for congestion control");
    }

    @Test
    void packetsThatComeOutOfOrderAndOnTwoPathsCountOnce() {
        Run run = Run.ibtwin(
                "simulate",
                EXAMPLE,
                "--lmc=1",
                "--workload=permutation",
                "--size=1048577",
                "--adaptive",
                "--failover=active-standby heartbeat 20us",
                "--fault=switch-down spine1 at 10us",
                "--json");

        assertThat(run.json().findValue("delivered_bytes").asLong()).isEqualTo(32 * 1_048_577L);
    }

    @Test
    void anOldGroupStillServesAHostWhoseLidTheNewGroupsLack() {
        Run run = Run.ibtwin(
                "simulate",
                EXAMPLE,
                "--workload=uniform",
                "--size=64KiB",
                "--duration=2ms",
                "--adaptive",
                "--managers=node01",
                "--ack-timeout=8",
                "--retry-count=3",
                "--fault=link-down leaf1:9 at 20us",
                "--fault=host-down node32 at 1.2ms",
                "--fault=switch-down spine2 at 1.2ms");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("ran out of retries");
    }

    @Test
    void aLevelWithoutAnIncreaseIsNotSlowedByThatOfAnother() throws IOException {
        Path conf = Files.writeString(folder.resolve("opensm.conf"), """
                congestion_control TRUE
                cc_ca_cong_setting_control_map 0x3
                cc_ca_cong_setting_ccti_increase 0 0
                cc_ca_cong_setting_ccti_increase 1 1
                """);

        Run controlled = ibtwin("simulate", twoJobsOnATrunk(), "--opensm-conf", conf, "--json");

        assertThat(controlled.json().findValues("completion_ns"))
                .isEqualTo(
                        ibtwin("simulate", twoJobsOnATrunk(), "--json").json().findValues("completion_ns"));
        assertThat(controlled.err()).contains("only to service level 1", "congestion control does nothing");
    }

    @Test
    void anIncreaseOutOfRangeIsRefusedThoughALaterLineReplacesIt() throws IOException {
        Path conf = Files.writeString(folder.resolve("opensm.conf"), """
                congestion_control TRUE
                cc_ca_cong_setting_control_map 0x1
                cc_ca_cong_setting_ccti_increase 0 256
                cc_ca_cong_setting_ccti_increase 0 1
                """);

        assertThat(simulate("shift", "--opensm-conf", conf.toString()).refusal())
                .contains("opensm.conf:3", "255");
    }

    @ParameterizedTest
    @CsvSource({"packet", "flow"})
    void anAdapterDropsWhatItHasForLaneZeroIfThatHasNoWeight(String engine) {
        Run unweighted = simulate("shift", "--vlarb-low=1:64,2:192", "--engine", engine);
        Run discarding = simulate("shift", "--sl2vl=15", "--engine", engine);

        assertThat(unweighted.json().required("discarded_packets").asLong())
                .isPositive()
                .isEqualTo(discarding.json().required("discarded_packets").asLong());
    }

    @ParameterizedTest
    @CsvSource({"increase, slows no sender", "timer, stays so"})
    void aZeroInTheAdaptersSettingsIsNoMissingFigure(String setting, String note) throws IOException {
        Path conf = Files.writeString(folder.resolve("opensm.conf"), """
                congestion_control TRUE
                cc_ca_cong_setting_control_map 0xffff
                cc_ca_cong_setting_ccti_%s 0 0
                """.formatted(setting));

        Run run = simulate("shift", "--opensm-conf", conf.toString()).succeeded();

        assertThat(run.err()).contains(note);
        assertThat(run.out()).doesNotContain("--cc-" + setting);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TRUE  | does not put the file's threshold of 1 into force
            FALSE | none of its cc_ options is taken
            """)
    void aThresholdThatIsNotInForceIsNamed(String isOn, String note) throws IOException {
        Path conf = Files.writeString(folder.resolve("opensm.conf"), """
                congestion_control %s
                cc_ca_cong_setting_control_map 0xffff
                cc_sw_cong_setting_threshold 1
                """.formatted(isOn));

        assertThat(simulate("shift", "--opensm-conf", conf.toString()).err()).contains(note);
    }

    @ParameterizedTest
    @CsvSource({
        "--adaptive-levels=1, --adaptive-levels=0-1, adaptive routing does nothing",
        "--cc-levels=1, --cc-levels=0, congestion control does nothing",
        "--cc-increase=0, --cc-increase=1, slows no sender",
        "--high-limit=4, --high-limit=0, the high limit does nothing"
    })
    void aSettingThatCannotActSaysSo(String idle, String active, String note) {
        assertThat(simulate("shift", idle).err()).contains(note);
        assertThat(simulate("shift", active).err()).isEmpty();
    }

    @Test
    void notificationsAreCountedOnlyWhereAQueueForms() {
        assertThat(simulate("incast", "--congestion-control")
                        .json()
                        .required("congestion_notifications")
                        .asLong())
                .isPositive();
        assertThat(simulate("shift", "--congestion-control")
                        .json()
                        .required("congestion_notifications")
                        .asLong())
                .isZero();
    }

    @Test
    void theFirstDelayOfATableHoldsBeforeAnyNotification() {
        double tenTimesAsLongNs = 10 * 400_000 * 8 / 200.0;

        assertThat(simulate("shift", "--cc-table=0:9")
                        .json()
                        .required("completion_ns")
                        .asDouble())
                .isCloseTo(tenTimesAsLongNs, withinPercentage(3));
    }

    @Test
    void aPartitionsServiceLevelPastTheLastLaneWrapsAround() throws IOException {
        Files.writeString(folder.resolve("partitions.conf"), "Default=0x7fff: ALL=full; high=0x20, sl=9: ALL=full;");
        Path scenario = Files.writeString(folder.resolve("jobs.yaml"), """
                version: 1
                fabric:
                  rate: 4xEDR
                  switches: near, far
                  hosts: a[1-3], b[1-3]
                  links: [{from: "a[1-3]", to: near}, {from: "b[1-3]", to: far}, {from: near, to: far}]
                partitions: partitions.conf
                workloads:
                  - {workload: incast, size: 4MB, hosts: "b1,a1"}
                  - {workload: incast, size: 4MB, hosts: "b2,a2", service-level: 1}
                  - {workload: incast, size: 4MB, hosts: "b3,a3", partition: high}
                """);

        // Two lanes share the cable, and the first job has one to itself.
        assertThat(ibtwin("simulate", scenario, "--json")
                        .json()
                        .findValue("slowdown")
                        .asDouble())
                .isCloseTo(2, withinPercentage(3));
        assertThat(ibtwin("simulate", scenario, "--sl2vl=0,1,2,3,4,5,6,7,15,15").err())
                .contains("service level 9 is dropped");
    }

    @Test
    void aLateIncastOfASmallJobOnALargeFabricHasItsTree() throws IOException {
        Run.ibtwin("design", "--hosts=1024", "-o", folder.resolve("large")).succeeded();
        String incast = IntStream.rangeClosed(1, 8)
                .mapToObj(rank -> rank + "->0 start 4200000000 size 25000000\n")
                .collect(Collectors.joining());
        Path flows = Files.writeString(
                folder.resolve("late.cm"), "Nodes 1024\nConnections 9\n9->1000 start 0 size 200000000\n" + incast);

        JsonNode result = Run.ibtwin("simulate", folder.resolve("large/fabric.txt"), "--workload", flows, "--json")
                .json();

        assertThat(result.required("congestion_trees")).hasSize(1);
    }

    @Test
    void anOpenSmConfWithoutQosSaysSo() throws IOException {
        Path conf = Files.writeString(folder.resolve("opensm.conf"), "routing_engine ar_updn\nqos_sl2vl 15\n");

        assertThat(simulate("shift", "--opensm-conf", conf.toString())
                        .succeeded()
                        .err())
                .contains("no 'qos TRUE'", "--adaptive");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --adaptive=maybe      | --adaptive: write on or off
            --adaptive-levels=3-1 | from 3 to 15
            --sl2vl=0,16          | --sl2vl: a value cannot be '16'; write a number from 0 to 15
            --vlarb-low=64        | write LANE:WEIGHT
            --cc-table=4:1        | from 0 to 3
            """)
    void aBadValueIsRefusedByItsOption(String option, String message) {
        assertThat(simulate("shift", option).refusal()).contains(message);
    }

    private Path twoJobsOnATrunk() throws IOException {
        return Files.writeString(folder.resolve("trunk.yaml"), """
                version: 1
                fabric:
                  rate: 4xNDR
                  switches: near, far
                  hosts: a[1-2], b[1-2]
                  links:
                    - {from: "a[1-2]", to: near}
                    - {from: "b[1-2]", to: far}
                    - {from: "near:9", to: "far:9"}
                workloads:
                  - {workload: incast, size: 8MiB, hosts: "b1,a1"}
                  - {workload: incast, size: 8MiB, hosts: "b2,a2"}
                """);
    }

    private static Run simulate(String workload, String... options) {
        return ibtwin(Stream.concat(
                        Stream.of("simulate", EXAMPLE, "--workload", workload, "--size=400kB", "--json"),
                        Stream.of(options))
                .toArray());
    }
}
