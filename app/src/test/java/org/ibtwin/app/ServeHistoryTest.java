package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.health.internal.history.History;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One cable is well in the first hour, and bad and half full in the second. */
class ServeHistoryTest {
    private static final Instant START = Instant.parse("2026-01-05T00:00:00Z");
    private static final long WORDS_IN_AN_HOUR_AT_10_GBPS = 10_000_000_000L * 3600 / 32;
    private static final long TICKS_IN_AN_HOUR = 50_000_000_000L * 3600 / 8;

    private final Fabric fabric = FabricReader.read(Run.EXAMPLE).fabric();
    private final Port port = NodeLookup.of(fabric).port("leaf2:11");

    @TempDir
    Path folder;

    @Test
    void aLinksRatesAreToldAgainstTheBaselineAndFollowWhatIsAdded() {
        Path file = folder.resolve("history.db");
        try (History history = History.openOrCreate(file)) {
            history.add(reading(0, 0, 0, 0).fabric(fabric).build(), START);
            history.markBaseline(
                    history.add(reading(1, 0, 1, 0).build(), START).entry().id());
            try (Served served = new Served(file)) {
                int link = served.get("/api/nodes/" + port.node().index())
                        .json()
                        .at("/ports/11/link")
                        .asInt();
                assertThat(valueOf(served, "health", link)).isZero();

                history.add(reading(2, 7200, 11, TICKS_IN_AN_HOUR / 2).build(), START);

                Map<String, JsonNode> series = served.get("/api/history/links/" + link)
                        .json()
                        .at("/ends/0/series")
                        .valueStream()
                        .collect(Collectors.toMap(each -> each.get("counter").asString(), each -> each));
                assertThat(ServeTest.integers(series.get("SymbolErrorCounter").get("value")))
                        .containsExactly(0, 7200);
                assertThat(series.get("PortXmitData").at("/value/1").asDouble()).isCloseTo(100, within(1e-9));
                assertThat(series.get("PortXmitData").get("baseline").asDouble())
                        .isCloseTo(10, within(1e-9));
                assertThat(valueOf(served, "utilisation", link)).isCloseTo(100.0 * 55 / 200, within(1e-9));
                assertThat(valueOf(served, "blocking", link)).isCloseTo(25, within(1e-9));
                assertThat(valueOf(served, "health", link)).isGreaterThan(1);
                assertThat(served.get("/metrics").text())
                        .containsPattern("infiniband_switch_port_symbol_error_total.*port=\"11\"} 7200.0")
                        .containsPattern("ibtwin_finding.*leaf2:11");
                ObjectNode diagnosis =
                        served.get("/api/findings").json().get("diagnose").asObject();
                assertThat(ServeTest.integers(diagnosis.remove("witnesses").at("/0/links")))
                        .containsExactly(link);
                assertThat(diagnosis)
                        .isEqualTo(Run.ibtwin("diagnose", "--history", file, "--json")
                                .json());
            }
        }
    }

    @Test
    void changesNameTheLostLinkAndTheNewErrorsAndARunCanBeSavedWithItsFabric() throws Exception {
        Path file = folder.resolve("history.db");
        Link pulled = NodeLookup.of(fabric).port("leaf1:9").link();
        try (History history = History.openOrCreate(file)) {
            history.add(reading(0, 5, 0, 0).fabric(fabric).build(), START);
            history.add(
                    reading(1, 12, 0, 0).fabric(fabric.without(List.of(pulled))).build(), START);
        }
        try (Served served = new Served(file)) {
            JsonNode changes =
                    served.get("/api/history/changes?from=1&to=2").json().get("changes");
            JsonNode run = served.run("{\"workloads\": [{\"workload\": \"permutation\", \"size\": \"64KiB\"}]}");
            Files.writeString(
                    folder.resolve("fabric.txt"), served.get("/api/fabric.txt").text());
            Path scenario = Files.writeString(
                    folder.resolve("run.yaml"),
                    served.get("/api/runs/1/scenario.yaml").text());

            assertThat(changes)
                    .map(each -> each.get("where").asString() + " "
                            + each.get("text").asString() + ", lighting "
                            + each.get("nodes").size() + " and "
                            + each.get("links").size())
                    .containsExactly(
                            pulled + " was 4xHDR, lighting 2 and 0",
                            "leaf2:11 SymbolErrorCounter +7, lighting 1 and 1");
            assertThat(served.get("/api/history/changes?from=2&to=2").json().get("changes"))
                    .isEmpty();
            assertThat(served.get("/api/history/changes?from=2&to=1").refusal(400))
                    .contains("swap");
            assertThat(served.get("/api/history/changes?from=1&to=3").refusal(404))
                    .contains("no snapshot 3");
            assertThat(run.at("/after/workloads"))
                    .isEqualTo(Run.ibtwin("simulate", scenario, "--json").json().get("workloads"));
        }
    }

    @Test
    void aFileOfCountersIsDiagnosedAndShownAtItsPort() throws IOException {
        Path errors = Files.writeString(folder.resolve("errors.txt"), """
                Errors for %1$s "leaf2"
                   GUID %1$s port 11: [SymbolErrorCounter == 65535] [PortRcvErrors == 900]
                """.formatted(Guids.format(port.guid())));
        try (Served served = new Served(Run.EXAMPLE, errors)) {
            JsonNode shown =
                    served.get("/api/nodes/" + port.node().index()).json().at("/ports/11");
            ObjectNode diagnosis =
                    served.get("/api/findings").json().get("diagnose").asObject();

            assertThat(shown.at("/counters/PortRcvErrors").asInt()).isEqualTo(900);
            assertThat(shown.get("saturated")).map(JsonNode::asString).containsExactly("SymbolErrorCounter");
            assertThat(diagnosis.remove("witnesses").at("/0/links")).containsExactly(shown.get("link"));
            assertThat(diagnosis)
                    .isEqualTo(Run.ibtwin("diagnose", Run.EXAMPLE, errors, "--json")
                            .json());
            assertThat(served.get("/api/links/utilisation").status()).isEqualTo(404);
        }
    }

    private Snapshot.Builder reading(int hour, long symbolErrors, int hoursAt10Gbps, long waitTicks) {
        Counters counters = Counters.builder()
                .add(PortCounter.SYMBOL_ERRORS, symbolErrors)
                .add(PortCounter.XMIT_DATA_WORDS, hoursAt10Gbps * WORDS_IN_AN_HOUR_AT_10_GBPS)
                .add(PortCounter.XMIT_WAIT_TICKS, waitTicks)
                .build();
        return Snapshot.of("test", "perfquery")
                .time(START.plus(Duration.ofHours(hour)))
                .add(PortReading.of(PortRef.of(port)).counters(counters).build());
    }

    private static double valueOf(Served served, String measure, int link) {
        return served.get("/api/links/" + measure).json().at("/values/" + link).asDouble();
    }
}
