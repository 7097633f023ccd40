package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ServeRunsTest {
    private static final String ENDLESS = """
            {"workloads": [{"workload": "alltoall", "size": "512GiB"}]}""";
    private static final String TINY = """
            {"workloads": [{"workload": "barrier"}]}""";

    @AutoClose
    private static Served served;

    @BeforeAll
    static void serve() {
        served = new Served(Run.EXAMPLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aRunIsTheSameAsItsScenarioFileOnTheCommandLine(String engine, @TempDir Path folder) throws Exception {
        JsonNode run = served.run("""
                {"title": "yes: 1 # \\"x\\"", "workloads": [{"workload": "allreduce", "size": "256KiB"}],
                 "faults": ["switch-down spine1 at 20us"], "routing": {"engine": "ftree"},
                 "settings": {"engine": "%s", "ack-timeout": 6}}""".formatted(engine));
        String text =
                served.get("/api/runs/" + run.get("id") + "/scenario.yaml").text();
        Path after = Files.writeString(folder.resolve("after.yaml"), text);
        Path before = Files.writeString(folder.resolve("before.yaml"), text.replaceFirst("faults:\n.*\n", ""));

        assertThat(withoutCharts(run.get("after")))
                .isEqualTo(Run.ibtwin("simulate", after, "--json").json());
        assertThat(withoutCharts(run.get("before")))
                .isEqualTo(Run.ibtwin("simulate", before, "--json").json());
        assertThat(run.at("/after/title").asString()).isEqualTo("yes: 1 # \"x\"");
        assertThat(ServeTest.linkNames(served, ServeTest.integers(run.at("/faults/0/links"))))
                .hasSize(16)
                .allMatch(name -> name.contains("spine1"));
    }

    @Test
    void chartsAndFramesShowAnIncastAtTheRateOfItsOneLink() throws InterruptedException {
        JsonNode run = served.run("""
                {"workloads": [{"workload": "incast", "size": "512KiB"}], "faults": ["rate node01:1 2xHDR at 300us"]}""");
        JsonNode steps = run.at("/after/throughput");
        JsonNode frames =
                served.get("/api/runs/" + run.get("id") + "/frames").json().get("after");
        int slowed = run.at("/faults/0/links/0").asInt();

        double bytes = 0;
        for (int step = 0; step < steps.get("gbps").size(); step++) {
            double fromNs = steps.at("/from_ns/" + step).asDouble();
            double gbps = steps.at("/gbps/" + step).asDouble();
            bytes += gbps / 8 * (steps.at("/to_ns/" + step).asDouble() - fromNs);
            if (fromNs > 10e3 && fromNs < 950e3) {
                assertThat(gbps).isCloseTo(fromNs < 300e3 ? 200 : 100, withinPercentage(12));
            }
        }
        assertThat(bytes).isCloseTo(31 * 512 * 1024, withinPercentage(1e-6));
        JsonNode middle = frames.get(frames.size() / 4);
        assertThat(frames)
                .hasSizeBetween(16, 48)
                .anyMatch(frame -> frame.get("to_ns").asDouble() == 300e3);
        assertThat(middle.at("/utilisation_percent/" + slowed).asInt()).isGreaterThan(97);
        assertThat(middle.get("blocking_percent")).anyMatch(percent -> percent.asInt() > 80);
    }

    @Test
    void aLatencyDistributionAgreesWithThePercentilesOfTheRecord() throws InterruptedException {
        JsonNode after = served.run("""
                {"workloads": [{"workload": "uniform", "load": 0.9, "duration": "10us"}]}""").get("after");

        for (JsonNode distribution : after.get("latency_distributions")) {
            JsonNode summary = after.at("/workloads/0/" + distribution.get("of").asString() + "_latency");
            List<Double> ns = distribution
                    .get("latency_ns")
                    .valueStream()
                    .map(JsonNode::asDouble)
                    .toList();
            assertThat(ns).isSorted();
            assertThat(Stream.of(0, 50, 90, 99, 100, 101).map(ns::get))
                    .isEqualTo(summary.valueStream().map(JsonNode::asDouble).toList());
        }
        assertThat(after.get("latency_distributions")).hasSize(2);
    }

    @Test
    void aThirdRunIsRefusedUntilCancellingHasStoppedAnEngine() throws InterruptedException {
        List<String> endless = Stream.generate(() ->
                        "/api/runs/" + served.post("/api/runs", ENDLESS).json().get("id"))
                .limit(2)
                .toList();

        assertThat(served.post("/api/runs", TINY).refusal(429)).contains("cancel");
        assertThat(served.get(endless.getFirst() + "/frames").refusal(404)).contains("running");
        for (String run : endless) {
            assertThat(served.send("DELETE", run, "").json().get("state").asString())
                    .isEqualTo("cancelled");
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("ibtwin-task"));
        assertThat(served.run(TINY).get("state").asString()).isEqualTo("done");
    }

    @Test
    void aMistakeLeavesNoRunAndOnlyTheLastEightAreKept() throws InterruptedException {
        int first = served.run(TINY).get("id").asInt();
        for (int more = 0; more < 8; more++) {
            served.run(TINY);
        }

        assertThat(served.post("/api/runs", """
                {"workloads": [{"workload": "shift"}], "faults": ["switch-down spine9"]}""").refusal(400)).startsWith("no node has the name");
        assertThat(served.get("/api/runs").json().get("runs")).hasSize(8).noneMatch(run -> run.has("error"));
        assertThat(served.get("/api/runs/" + first).refusal(404)).contains("last 8");
    }

    @Test
    void aServedScenarioKeepsItsFilesAndSettingsWhereverItsRunIsSaved(@TempDir Path folder, @TempDir Path elsewhere)
            throws Exception {
        Files.copy(Run.EXAMPLE, folder.resolve("fabric.txt"));
        Files.writeString(folder.resolve("flows.cm"), "Nodes 2\nConnections 1\n0->1 id 1 start 0 size 100000\n");
        Path file = Files.writeString(folder.resolve("own.yaml"), """
                version: 1
                fabric: fabric.txt
                settings: {mtu: 1024, interconnect: EDR}
                workloads: [{workload: flows.cm, name: flows}]
                """);
        try (Served scenario = new Served(file)) {
            JsonNode run = scenario.run("{\"settings\": {\"cable-length\": \"50m\"}}");
            Path saved = Files.writeString(
                    elsewhere.resolve("run.yaml"),
                    scenario.get("/api/runs/1/scenario.yaml").text());

            assertThat(withoutCharts(run.get("after")))
                    .isEqualTo(Run.ibtwin("simulate", saved, "--json").json())
                    .isEqualTo(Run.ibtwin("simulate", file, "--cable-length", "50m", "--json")
                            .json());
            assertThat(run.has("before")).isFalse();
            assertThat(scenario.get("/api/fabric").json().at("/links/rate/0").asString())
                    .isEqualTo("4xEDR");
        }
    }

    private static ObjectNode withoutCharts(JsonNode side) {
        return side.deepCopy().asObject().without(List.of("throughput", "latency_distributions"));
    }
}
