package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.ibtwin.testkit.Corpus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two jobs, on service levels 0 and 1, share a link under an {@code opensm.conf} as sites write it. */
class QosConfTest {
    private static final String INTO_ONE = "h0,h1 h0,h2";
    private static final String OUT_OF_ONE = "h1,h0 h2,h0";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        qos_max_vls 0; qos_high_limit -1; qos_vlarb_low (null)                 | 0.5
        qos_vlarb_high 0:0; qos_vlarb_low 0:192, 1:64, # why; qos_max_vls 1    | 0.75
        qos_vlarb_high 0:0; qos_vlarb_low 0:64,1:64,2:64,4:64; max_op_vls 2    | 0.75
        qos_vlarb_high 0:0; qos_vlarb_low 0:64,1:64,2:64,4:64; max_op_vls 8    | 0.5
        qos_high_limit 4; qos_swe_high_limit -1; qos_ca_high_limit -1          | 0.8
        qos_high_limit 4; qos_swe_high_limit (null); qos_ca_high_limit (null)  | 0.5
        """)
    void theSharesAreThoseOfTheTablesThatOpenSmWouldProgram(String lines, double share) throws IOException {
        String conf = "qos TRUE\r\n" + lines.replace("; ", "\r\n");

        assertThat(firstShare(simulate(conf, INTO_ONE))).isCloseTo(share, withinPercentage(2));
        assertThat(firstShare(simulate(conf, OUT_OF_ONE))).isCloseTo(share, withinPercentage(2));
    }

    @Test
    void aRealSiteSharesASwitchsPortOtherwiseThanAnAdapters() throws IOException {
        String conf = Files.readString(Corpus.file("opensm-conf/scinet10-opensm.conf"))
                .replace("qos FALSE", "qos TRUE");

        assertThat(firstShare(simulate(conf, INTO_ONE))).isCloseTo(225 / 250.0, withinPercentage(1));
        assertThat(firstShare(simulate(conf, OUT_OF_ONE))).isCloseTo(254 / 255.0, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({"128, true", "0, false"})
    void aWeightThatWrapsOntoAnotherLaneIsNoted(int weight, boolean isNoted) throws IOException {
        Run run = simulate("qos TRUE\nqos_vlarb_low 1:64,9:" + weight, INTO_ONE);

        assertThat(run.err().contains("wrap around")).isEqualTo(isNoted);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sl2vl 0,,1",
                "sl2vl 0 ,1",
                "sl2vl ,1",
                "vlarb_low 0:64,,1:64",
                "vlarb_low 1 : 64",
                "vlarb_low 1::64"
            })
    void aListThatOpenSmWouldShiftIsRefused(String line) throws IOException {
        assertThat(simulate("qos TRUE\nqos_" + line, INTO_ONE).refusal())
                .contains("opensm.conf:2: ", "OpenSM reads a 0");
    }

    @ParameterizedTest
    @CsvSource({
        "qos TRUE, true, true",
        "'log_file a.log\nqos TRUE', true, false",
        "'qos_unheard_of 1\nqos TRUE', true, false",
        "'qos FALSE\nqos TRUE', true, false",
        "'# QoS\nqos TRUE', false, false"
    })
    void anOptionBehindAByteOrderMarkIsNotedAndIsAWarningOnlyIfItWasTaken(String conf, boolean isNoted, boolean isTaken)
            throws IOException {
        Run run = simulate("\uFEFF" + conf, INTO_ONE);

        assertThat(run.json().required("notices").findValuesAsString("code").contains("byte-order-mark"))
                .isEqualTo(isNoted);
        assertThat(run.err().lines().anyMatch(line -> line.contains("warning: ") && line.contains("took '")))
                .isEqualTo(isTaken);
        assertThat(run.err().contains("took '")).isEqualTo(isTaken);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "qos TRUE\nqos_vlarb_low 1:255",
                "max_op_vls 1",
                "congestion_control TRUE\ncc_ca_cong_setting_control_map 3"
            })
    void aFileOnTheCommandLineLeavesNothingOfTheScenarios(String ownConf) throws IOException {
        Path other = Files.writeString(folder.resolve("other.conf"), "qos FALSE");

        assertThat(simulate(ownConf, INTO_ONE, "--opensm-conf=" + other).json())
                .isEqualTo(simulate("qos FALSE", INTO_ONE, "--opensm-conf=" + other)
                        .json());
    }

    @Test
    void theLanesOfOptionsWrapAroundThoseThatTheFileLeaves() throws IOException {
        Run run = simulate("max_op_vls 1", INTO_ONE, "--sl2vl=0,1", "--vlarb-low=0:64,1:192");

        assertThat(firstShare(run)).isCloseTo(0.5, withinPercentage(2));
    }

    /** The job that ends first has had its share all the time. */
    private static double firstShare(Run run) {
        return 1 / run.json().findValue("slowdown").asDouble();
    }

    private Run simulate(String conf, String hostsOfJobs, String... options) throws IOException {
        String[] hosts = hostsOfJobs.split(" ", -1);
        Files.writeString(folder.resolve("opensm.conf"), conf);
        Path scenario = Files.writeString(folder.resolve("jobs.yaml"), """
        version: 1
        fabric: {rate: 4xEDR, switches: sw, hosts: "h[0-2]", links: [{from: "h[0-2]", to: sw}]}
        settings: {opensm-conf: opensm.conf}
        workloads:
          - {workload: incast, size: 8MB, hosts: "%s", service-level: 0}
          - {workload: incast, size: 8MB, hosts: "%s", service-level: 1}
        """.formatted(hosts[0], hosts[1]));
        return Run.ibtwin(Stream.concat(Stream.of("simulate", scenario, "--json"), Stream.of(options))
                .toArray());
    }
}
