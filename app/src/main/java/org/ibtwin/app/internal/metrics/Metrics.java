package org.ibtwin.app.internal.metrics;

import io.javalin.config.JavalinConfig;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ibtwin.app.internal.Text;
import org.ibtwin.app.internal.metrics.ExporterMetrics.Reading;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Severity;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.health.internal.diagnosis.Diagnosis;
import org.ibtwin.manager.internal.Collector;

/**
 * What Prometheus is told of a fabric.
 *
 * @param snapshots oldest first. Counters come from the newest that was collected, or else from each port's newest.
 * @param findings those that nobody has acknowledged
 */
public record Metrics(Fabric fabric, List<Snapshot> snapshots, List<Finding> findings, List<Finding> acknowledged) {
    public static final String PATH = "/metrics";

    public static Metrics of(Fabric fabric, List<Snapshot> snapshots, Diagnosis diagnosis) {
        List<Finding> acknowledged = diagnosis.acknowledged().stream()
                .map(known -> known.cause().finding())
                .toList();
        return new Metrics(fabric, snapshots, diagnosis.findings(), acknowledged);
    }

    /** Serves {@link #PATH} on a server that is being set up. Each request asks for the metrics anew. */
    public static void mount(JavalinConfig server, Supplier<Metrics> current) {
        server.routes.get(PATH, request -> {
            Metrics metrics = current.get();
            metrics.write(
                    request.contentType(PrometheusTextFormatWriter.CONTENT_TYPE).outputStream(), true);
        });
    }

    /** Writes a file for node_exporter, which refuses samples that have a time. */
    public void writeTo(OutputStream out) throws IOException {
        write(out, false);
    }

    /**
     * @param isTimed whether counters carry the time of their reading. Without it they stand still between snapshots and
     *     then leap, and {@code irate()} gives 0 or several times the truth.
     */
    private void write(OutputStream out, boolean isTimed) throws IOException {
        Families families = new Families();
        List<Snapshot> sources = sources();
        Optional<Instant> time =
                sources.stream().flatMap(source -> source.time().stream()).max(Comparator.naturalOrder());
        new ExporterMetrics(families, readings(sources, isTimed)).add(fabric, time);
        for (Severity severity : Severity.values()) {
            long count = findings.stream()
                    .filter(finding -> finding.severity() == severity)
                    .count();
            families.add(
                    "ibtwin_findings",
                    "How many findings nobody has acknowledged.",
                    Labels.of("severity", severity.toString()),
                    count);
        }
        findings.forEach(finding -> add(finding, false, families));
        acknowledged.forEach(finding -> add(finding, true, families));
        PrometheusTextFormatWriter.create().write(out, families.snapshots(), EscapingScheme.UNDERSCORE_ESCAPING);
    }

    /** A counter that came now from one tool and now from another would seem to be reset. */
    private List<Snapshot> sources() {
        return snapshots.reversed().stream()
                .filter(snapshot -> snapshot.tool().equals(Collector.TOOL))
                .findFirst()
                .map(List::of)
                .orElse(snapshots);
    }

    private Map<Port, Reading> readings(List<Snapshot> sources, boolean isTimed) {
        Places places = new Places(fabric);
        Map<Port, Reading> readings = new HashMap<>();
        for (Snapshot source : sources) {
            Optional<Instant> time = source.time().filter(_ -> isTimed);
            for (PortReading read : source.ports()) {
                places.find(read.port())
                        .ifPresent(port -> readings.merge(
                                port,
                                new Reading(read, time),
                                (older, newer) -> read.counters().isEmpty() ? older : newer));
            }
        }
        return readings;
    }

    /** The labels hold no evidence, whose figures would make a new series of each scrape. */
    private static void add(Finding finding, boolean isAcknowledged, Families families) {
        Labels what = Labels.of(
                "code", finding.code(),
                "severity", finding.severity().toString(),
                "where", Text.harmless(finding.where()),
                "acknowledged", Boolean.toString(isAcknowledged));
        Labels place = finding.ports().isEmpty()
                ? Labels.EMPTY
                : ExporterMetrics.labels(finding.ports().getFirst());
        families.add("ibtwin_finding", "A cause that 'ibtwin diagnose' names.", what.merge(place), 1);
    }
}
