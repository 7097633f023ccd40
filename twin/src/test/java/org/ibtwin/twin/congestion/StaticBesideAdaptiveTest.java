package org.ibtwin.twin.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.congestion.SlowTrees.PAYLOAD_GBPS;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.ibtwin.formats.IbnetdiscoverWriter;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.Scenarios;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An adaptive job beside a static one, in both engines. Levels 0 and 2 share a lane. */
class StaticBesideAdaptiveTest {
    private static final double ALONE_PS = 20e6 * 8e3 / PAYLOAD_GBPS;
    private static final String ON_THE_SAME_LANE = "workload: shift, service-level: 2, start: 1us";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {ON_THE_SAME_LANE, "workload: allreduce, algorithm: in-switch"})
    void theAdaptiveJobLeavesTheOtherItsCable(String other) throws IOException {
        assertNeitherIsSlowed(other, "");
    }

    @Test
    void aShortMessageOnItsOtherCableDoesNotBringItBackForGood() throws IOException {
        assertNeitherIsSlowed(
                ON_THE_SAME_LANE, "- {name: ping, workload: shift, hosts: 'a3,b3', size: 8, start: 100us}");
    }

    /** A switch weighs only the packet's own lane, so half of the adaptive job stays on the cable. */
    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void onAnotherLaneTheStaticJobIsSlowed(String engine) throws IOException {
        Map<String, JobResult> jobs = run(engine, "workload: shift, service-level: 1", "");

        assertThat(jobs.get("static").completionPs() / ALONE_PS).isBetween(1.3, 1.55);
    }

    /** They meet on the way down, where the ring has no choice, but comes by more inputs. */
    @Test
    void aRingDoesNotQueueBehindStaticTrafficFurtherOn() throws IOException {
        try (Writer out = Files.newBufferedWriter(folder.resolve("tree.txt"))) {
            IbnetdiscoverWriter.write(Fabrics.fatTree3(6, "4xEDR"), out);
        }

        assertThat(ringPs("flow")).isCloseTo(ringPs("packet"), withinPercentage(5));
    }

    private long ringPs(String engine) throws IOException {
        Path scenario = Files.writeString(folder.resolve("tree.yaml"), """
                version: 1
                fabric: tree.txt
                settings: {engine: %s, adaptive-levels: 0}
                workloads:
                - {name: ring, workload: allreduce, hosts: 16, placement: random, size: 8MiB}
                - {name: static, workload: permutation, hosts: 4, placement: random, size: 20MB, service-level: 1}
                """.formatted(engine));
        return Scenarios.run(scenario).workloads().get("ring").completionPs();
    }

    private void assertNeitherIsSlowed(String other, String third) throws IOException {
        for (String engine : new String[] {"packet", "flow"}) {
            Map<String, JobResult> jobs = run(engine, other, third);

            assertThat((double) jobs.get("static").completionPs()).isCloseTo(ALONE_PS, withinPercentage(3));
            assertThat((double) jobs.get("adaptive").completionPs()).isCloseTo(ALONE_PS, withinPercentage(3));
        }
    }

    private Map<String, JobResult> run(String engine, String other, String third) throws IOException {
        Path scenario = Files.writeString(folder.resolve("trunk.yaml"), """
                version: 1
                fabric:
                  rate: 4xEDR
                  switches: left, right
                  hosts: a[1-3], b[1-3]
                  links:
                    - {from: "a[1-3]", to: left}
                    - {from: "b[1-3]", to: right}
                    - {from: left, to: right, cables: 2}
                settings: {engine: %s, adaptive-levels: 0, sl2vl: '0,1,0'}
                workloads:
                - {name: adaptive, workload: shift, hosts: 'a1,b1', size: 20MB}
                - {name: static, hosts: 'a2,b2', size: 20MB, %s}
                %s
                """.formatted(engine, other, third));
        return Scenarios.run(scenario).workloads();
    }
}
