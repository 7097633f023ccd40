package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.health.internal.history.LinkChange;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Ibsim;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@code collect} as a process of its own under the shim, against the real ibsim. */
class CollectTest {
    private static final int PATIENCE_SECONDS = 120;

    @TempDir
    Path folder;

    @Test
    void itReturnsTheCountersSetAtTheConsoleAndServesThemUntilStopped() throws Exception {
        Fabric fabric = Fabrics.fatTree2(4, "4xEDR");
        Node spine = fabric.switches().getLast();
        Port host = fabric.hostPorts().getLast();
        String spineId = "\"S-%016x\"".formatted(spine.guid());
        try (Ibsim ibsim = Ibsim.start(Dumps.of(fabric, folder), folder)) {
            ibsim.route("minhop");
            ibsim.console("PerformanceSet " + spineId + "[2] PortCounters.SymbolErrorCounter=65535");
            ibsim.console("PerformanceSet " + spineId + "[2] PortCounters.PortRcvErrors=4321");
            ibsim.console("PerformanceSet " + spineId + "[3] PortCounters.PortXmitWait=77");
            ibsim.console("PerformanceSet " + spineId + "[3] PortCountersExtended.PortMultiCastXmitPkts=5000000000");
            ibsim.console("PerformanceSet \"H-%016x\"[1] PortCounters.LinkDownedCounter=3"
                    .formatted(host.node().guid()));
            Files.writeString(folder.resolve("names"), Guids.format(spine.guid()) + " \"top\"\n");

            String metrics = scrapeOnce(ibsim);

            String labels = "{guid=\"" + Guids.format(spine.guid()) + "\",port=\"%d\"} ";
            assertThat(metrics)
                    .contains("infiniband_switch_port_receive_errors_total" + labels.formatted(2) + "4321.0")
                    .contains("infiniband_switch_port_multicast_transmit_packets_total" + labels.formatted(3) + "5.0E9")
                    .contains("switch=\"top\"", "ibtwin_finding{acknowledged=\"false\",code=\"bad-cable\"");
            try (History history = History.open(folder.resolve("history.db"))) {
                Snapshot snapshot = history.snapshot(1);
                String time = " " + snapshot.time().orElseThrow().toEpochMilli();
                assertThat(metrics.lines())
                        .as("counters alone carry the time of their reading")
                        .allMatch(line -> line.endsWith(time) == line.contains("_total{"));
                assertThat(folder.resolve("ibtwin.prom")).hasContent(metrics.replace(time, ""));
                assertThat(counters(snapshot, spine.port(2)).isSaturated(PortCounter.SYMBOL_ERRORS))
                        .isTrue();
                assertThat(counters(snapshot, spine.port(2)).get(PortCounter.RCV_ERRORS))
                        .hasValue(4321);
                assertThat(counters(snapshot, spine.port(3)).get(PortCounter.XMIT_WAIT_TICKS))
                        .hasValue(77);
                assertThat(counters(snapshot, host).get(PortCounter.LINK_DOWNED))
                        .hasValue(3);
                assertAgreesWithTheRealTools(snapshot, ibsim);
            }
            assertThat(Files.readString(ibsim.run(
                            "perfquery", Integer.toString(spine.port(0).lid()), "2")))
                    .as("nothing was reset")
                    .containsPattern("PortRcvErrors:\\.+4321");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--listen 0, --listen needs --every",
        "--every 0, --every is 1s or more",
        "--every 5min --baseline, for one reading",
        "--mad-rate 0, MADs a second"
    })
    void optionsThatCannotWorkAreRefusedBeforeAnyPortIsOpened(String options, String reason) {
        assertThat(Run.ibtwin((Object[]) ("collect " + options).split(" ", -1)).refusal())
                .contains(reason);
    }

    private String scrapeOnce(Ibsim ibsim) throws Exception {
        String options = "--every 1h --history history.db --listen 0 --textfile ibtwin.prom --node-name-map names";
        List<String> command = new ArrayList<>(Run.ownProcess());
        command.addAll(List.of(("collect " + options).split(" ", -1)));
        Process collector = ibsim.client(command).redirectErrorStream(true).start();
        CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS).execute(collector::destroyForcibly);
        try (BufferedReader log = collector.inputReader();
                HttpClient client = HttpClient.newHttpClient()) {
            String serving = log.lines()
                    .filter(line -> !line.startsWith("ibwarn"))
                    .findFirst()
                    .orElseThrow();
            assertThat(serving).startsWith("Serving http://127.0.0.1:");
            assertThat(log.readLine()).contains("snapshot 1: 6 switches, 16 links and the counters of 32 of 32 ports");
            HttpResponse<String> response = client.send(
                    HttpRequest.newBuilder(URI.create(serving.replace("Serving ", "")))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(response.headers().firstValue("Content-Type").orElseThrow())
                    .contains("text/plain", "version=0.0.4");
            collector.destroy();
            assertThat(collector.waitFor()).isZero();
            return response.body();
        } finally {
            collector.destroyForcibly();
        }
    }

    private static void assertAgreesWithTheRealTools(Snapshot snapshot, Ibsim ibsim) throws Exception {
        ForwardingTables tables = snapshot.tables().orElseThrow();
        Fabric discovered = FabricReader.read(ibsim.run("ibnetdiscover")).fabric();
        ForwardingTables dumped =
                TablesReader.read(ibsim.run("dump_fts"), tables.fabric()).tables();

        assertThat(LinkChange.between(discovered, tables.fabric())).isEmpty();
        for (Node node : tables.fabric().switches()) {
            assertThat(tables.table(node.switchIndex())).isEqualTo(dumped.table(node.switchIndex()));
        }
    }

    private static Counters counters(Snapshot snapshot, Port port) {
        return snapshot.ports().stream()
                .filter(reading -> reading.port().node().guid() == port.node().guid()
                        && reading.port().number() == port.number())
                .findFirst()
                .orElseThrow()
                .counters();
    }
}
