package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.CongestionRuns.simulate;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CongestionControlTest {
    @TempDir
    Path folder;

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
}
