package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.app.internal.metrics.Metrics;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.Severity;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.testkit.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
    private static final String HOSTILE = "a\"} 1\nforged 2\\ \u001b[2J";

    @TempDir
    Path folder;

    private final Fabric fabric = fabric();
    private final Port port = fabric.switches().getFirst().port(1);

    @Test
    void promtoolAcceptsEveryMetricAndADescriptionStaysALabel() throws Exception {
        Counters.Builder counters =
                Counters.builder().add("QP1Dropped", 1, false).add("unheard of", 1, false);
        Stream.of(PortCounter.values()).forEach(counter -> counters.add(counter, 255));
        Finding finding =
                new Finding("bad-cable", Severity.ERROR, "", port.link().toString(), "", "", List.of(port));
        Snapshot.Builder snapshot = Snapshot.of("test", "collect").time(Instant.ofEpochSecond(5));
        fabric.ports()
                .forEach(each -> snapshot.add(PortReading.of(PortRef.of(each))
                        .counters(counters.build())
                        .build()));

        Path file = write(new Metrics(fabric, List.of(snapshot.build()), List.of(finding, finding), List.of(finding)));

        assertThat(promtool(file, "check", "metrics")).isEmpty();
        assertThat(Files.readAllLines(file))
                .noneMatch(line -> line.startsWith("forged") || line.contains("\u001b"))
                .contains(
                        "infiniband_switch_port_transmit_data_bytes_total{guid=\"0x0000000000000001\",port=\"1\"} 1020.0",
                        "infiniband_switch_port_rate_bytes_per_second{guid=\"0x0000000000000001\",port=\"1\"} 1.25E10",
                        "infiniband_hca_raw_rate_bytes_per_second{guid=\"0x0000000000000003\"} 1.2890625E10",
                        "ibtwin_port_saturated{counter=\"LinkDownedCounter\",guid=\"0x0000000000000001\",port=\"1\"} 1.0");
    }

    @Test
    void aSilentPortHasNoSampleRatherThanAZero() throws Exception {
        Snapshot snapshot = Snapshot.of("test", "collect")
                .add(PortReading.of(PortRef.of(port)).silent().build())
                .build();

        assertThat(Files.readString(write(new Metrics(fabric, List.of(snapshot), List.of(), List.of()))))
                .contains("infiniband_exporter_collect_timeouts{collector=\"switch\"} 1.0")
                .doesNotContain("_total");
    }

    @Test
    void theExampleRulesAreSoundAndFireForWhatNobodyHasAcknowledged() throws Exception {
        Path rules = Run.ROOT.resolve("examples/prometheus/alerts.yml");
        Path trial = Files.writeString(folder.resolve("trial.yml"), """
                rule_files: ['%s']
                tests:
                  - input_series:
                      - {series: 'ibtwin_finding{severity="error",acknowledged="false",code="a",where="x"}', values: 1+0x30}
                      - {series: 'ibtwin_finding{severity="error",acknowledged="true",code="b",where="y"}', values: 1+0x30}
                      - {series: infiniband_exporter_last_execution, values: 0+0x30}
                    interval: 1m
                    promql_expr_test:
                      - expr: count by (alertname) (ALERTS{alertstate="firing"})
                        eval_time: 25m
                        exp_samples:
                          - {labels: '{alertname="FabricFault"}', value: 1}
                          - {labels: '{alertname="FabricNotCollected"}', value: 1}
                """.formatted(rules));

        assertThat(promtool(rules, "check", "rules", rules.toString())).contains("SUCCESS");
        assertThat(promtool(trial, "test", "rules", trial.toString())).contains("SUCCESS");
    }

    private Path write(Metrics metrics) throws IOException {
        Path file = folder.resolve("metrics");
        try (OutputStream out = Files.newOutputStream(file)) {
            metrics.writeTo(out);
        }
        return file;
    }

    private static String promtool(Path input, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(Programs.find("promtool").toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectInput(input.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    /** Two of its adapters have the same GUID. */
    private static Fabric fabric() {
        FabricBuilder builder = Fabric.builder();
        NodeBuilder top = builder.addNode(NodeKind.SWITCH, 1, HOSTILE, 3);
        for (int number = 1; number <= 2; number++) {
            builder.connect(
                    top,
                    number,
                    builder.addNode(NodeKind.ADAPTER, 2, HOSTILE, 1).portGuid(1, 3),
                    1,
                    LinkRate.parse("4xEDR"));
        }
        return builder.build();
    }
}
