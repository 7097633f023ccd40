package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.CongestionRuns.simulate;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Congestion trees and lanes, and what the options against congestion have in common. */
class CongestionTest {
    @TempDir
    Path folder;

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
    @CsvSource({"packet", "flow"})
    void anAdapterDropsWhatItHasForLaneZeroIfThatHasNoWeight(String engine) {
        Run unweighted = simulate("shift", "--vlarb-low=1:64,2:192", "--engine", engine);
        Run discarding = simulate("shift", "--sl2vl=15", "--engine", engine);

        assertThat(unweighted.json().required("discarded_packets").asLong())
                .isPositive()
                .isEqualTo(discarding.json().required("discarded_packets").asLong());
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
        assertThat(simulate("shift", idle, "--report=" + folder.resolve("run.html"))
                        .err())
                .contains(note);
        assertThat(simulate("shift", active).err()).isEmpty();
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
}
