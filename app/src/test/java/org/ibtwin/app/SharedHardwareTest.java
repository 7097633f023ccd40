package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Collectives on the link inside a host, and on the switches' adders. */
class SharedHardwareTest {
    private static final String HOST_LINK = "450GB/s,1us";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void twoJobsShareTheLinkInsideAHost(String engine) throws IOException {
        String settings = "engine: " + engine + ", host-link: '" + HOST_LINK + "'";

        assertThat(slowdownsOfTwo(rails(), settings, "hosts: node000, size: 256MiB"))
                .allSatisfy(slowdown -> assertThat(slowdown).isCloseTo(2, withinPercentage(10)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void twoJobsGetTreesOfTheirOwnOnAFullFatTree(String engine) throws IOException {
        String job = "algorithm: in-switch, hosts: 16, placement: scattered, size: 4MiB";

        assertThat(slowdownsOfTwo(EXAMPLE, "engine: " + engine, job)).containsExactly(1.0, 1.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 10, 16})
    void aTreeKeepsOffASlowUplink(int port) {
        assertThat(inSwitchNs("--fault=rate leaf1:" + port + " 1xHDR at 0"))
                .isCloseTo(inSwitchNs("--seed=1"), withinPercentage(1));
    }

    @Test
    void aMissingAdapterIsSaidToCostARailAndToSplitTensorGroups() {
        Run run = ibtwin(
                "simulate",
                rails(),
                "--workload=training",
                "--model-size=125M",
                "--compute-time=1ms",
                "--tensor-parallel=4",
                "--data-parallel=3",
                "--engine=flow",
                "--host-link",
                HOST_LINK,
                "--hosts=node[000-001] mlx5_[0-2],node[002-003]");
        Run sum = ibtwin(
                "simulate",
                rails(),
                "--workload=allreduce",
                "--algorithm=in-switch",
                "--host-link",
                HOST_LINK,
                "--hosts=node000 mlx5_[0-2],node[001-003]");

        assertThat(run.succeeded().err()).contains("of 3 tensor groups, 3 lie on more than one host");
        assertThat(sum.succeeded().out()).contains("on 3 rails");
    }

    @ParameterizedTest
    @ValueSource(strings = {"FDR", "EDR"})
    void onlySwitchesBeforeEdrAreSaidNotToAdd(String speed) {
        Run run = ibtwin("simulate", EXAMPLE, "--workload=allreduce", "--algorithm=in-switch", "--interconnect", speed);

        assertThat(run.succeeded().err().contains("SwitchX cannot add")).isEqualTo(speed.equals("FDR"));
    }

    private Path rails() {
        Path design = folder.resolve("rails");
        ibtwin("design", "--hosts=4", "--rails=4", "--switch=QM9700", "-o", design)
                .succeeded();
        return design.resolve("fabric.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void jobsThatFollowEachOtherOnTheSameHostsAreNotSlowedByJitter(String engine) throws IOException {
        JsonNode result = barrierAfterAllReduce("--jitter=2us", "--engine=" + engine);

        assertThat(result.findValues("slowdown")).extracting(JsonNode::asDouble).containsExactly(1.0, 1.0);
    }

    @Test
    void aLaterJobLeavesTheInterruptLoadOfAnEarlierOneAsItWas() throws IOException {
        JsonNode alone = ibtwin(
                        "simulate",
                        EXAMPLE,
                        "--workload=allreduce",
                        "--size=64KiB",
                        "--hosts=node[01-04]",
                        "--coalesce-count=4",
                        "--json")
                .json();

        JsonNode first =
                barrierAfterAllReduce("--coalesce-count=4", "--engine=packet").at("/workloads/0");

        assertThat(first.required("interrupts")).isEqualTo(alone.required("interrupts"));
    }

    private JsonNode barrierAfterAllReduce(String option, String engine) throws IOException {
        Path scenario = Files.writeString(folder.resolve("in-turn.yaml"), """
                version: 1
                fabric: '%s'
                workloads:
                  - {workload: allreduce, size: 64KiB, hosts: "node[01-04]"}
                  - {workload: barrier, hosts: "node[01-04]", start: 1s}
                """.formatted(EXAMPLE));
        return ibtwin("simulate", scenario, option, engine, "--json")
                .succeeded()
                .json();
    }

    private List<Double> slowdownsOfTwo(Path fabric, String settings, String job) throws IOException {
        Path scenario = Files.writeString(folder.resolve("two.yaml"), """
                version: 1
                fabric: '%1$s'
                settings: {%2$s}
                workloads:
                  - {name: a, workload: allreduce, %3$s}
                  - {name: b, workload: allreduce, %3$s}
                """.formatted(fabric, settings, job));
        List<JsonNode> slowdowns =
                ibtwin("simulate", scenario, "--json").succeeded().json().findValues("slowdown");
        assertThat(slowdowns).hasSize(2);
        return slowdowns.stream().map(JsonNode::asDouble).toList();
    }

    private static double inSwitchNs(String option) {
        Run run = ibtwin(
                "simulate", EXAMPLE, "--workload=allreduce", "--algorithm=in-switch", "--size=4MiB", "--json", option);
        return run.succeeded().json().findValue("completion_ns").asDouble();
    }
}
