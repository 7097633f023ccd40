package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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
                sketch.connect(leaves.get(host / hostsEach), adapter(sketch, host, adapter), "4xNDR");
            }
        }
        for (int cable = 0; cable < cables; cable++) {
            sketch.connect(leaves.getFirst(), leaves.getLast(), "4xNDR");
        }
        return Dumps.of(sketch.build(), folder);
    }

    /** Four hosts on two leaves, which have one cable each to the spine. */
    private Path twoRails() throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder spine = sketch.addSwitch("spine", 2, 0);
        for (int rail = 0; rail < 2; rail++) {
            NodeBuilder leaf = sketch.addSwitch("rail" + rail, 5, 0);
            for (int host = 0; host < 4; host++) {
                sketch.connect(leaf, adapter(sketch, host, rail), "4xNDR");
            }
            sketch.connect(leaf, spine, "4xNDR");
        }
        return Dumps.of(sketch.build(), folder);
    }

    private static NodeBuilder adapter(Sketch sketch, int host, int index) {
        return sketch.addAdapter("gpu" + host + " mlx5_" + index);
    }

    private static JsonNode simulate(Path fabric, String options) {
        return run("simulate", fabric, options);
    }

    private static JsonNode run(String command, Path fabric, String options) {
        return Run.ibtwin(Stream.concat(Stream.of(command, fabric, "--json"), Stream.of(options.split(" ")))
                        .toArray())
                .json();
    }

    private static double completionNs(JsonNode result) {
        return result.required("completion_ns").asDouble();
    }
}
