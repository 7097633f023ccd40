package org.ibtwin.app.internal.metrics;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot.InfoDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Gathers samples by metric. A name that ends in {@code _total} is a counter's. Of samples with the same labels, as
 * duplicate GUIDs give, the first is kept.
 */
final class Families {
    private static final String COUNTER = "_total";
    private static final String INFO = "_info";

    private final Map<String, Family> families = new HashMap<>();

    /** @param millis the time that it carries, or 0 for that of the scrape */
    private record Sample(double value, long millis) {}

    private record Family(String name, String help, Map<Labels, Sample> samples) {
        MetricSnapshot snapshot() {
            if (name.endsWith(COUNTER)) {
                CounterSnapshot.Builder counter =
                        CounterSnapshot.builder().name(without(COUNTER)).help(help);
                samples.forEach((labels, sample) -> counter.dataPoint(CounterDataPointSnapshot.builder()
                        .labels(labels)
                        .value(sample.value)
                        .scrapeTimestampMillis(sample.millis)
                        .build()));
                return counter.build();
            }
            if (name.endsWith(INFO)) {
                InfoSnapshot.Builder info =
                        InfoSnapshot.builder().name(without(INFO)).help(help);
                samples.keySet().forEach(labels -> info.dataPoint(new InfoDataPointSnapshot(labels)));
                return info.build();
            }
            GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
            samples.forEach((labels, sample) -> gauge.dataPoint(GaugeDataPointSnapshot.builder()
                    .labels(labels)
                    .value(sample.value)
                    .build()));
            return gauge.build();
        }

        private String without(String suffix) {
            return name.substring(0, name.length() - suffix.length());
        }
    }

    void add(String name, String help, Labels labels, Number value) {
        add(name, help, labels, value, Optional.empty());
    }

    /** @param counted the time to put on the sample of a counter */
    void add(String name, String help, Labels labels, Number value, Optional<Instant> counted) {
        families.computeIfAbsent(name, _ -> new Family(name, help, new HashMap<>()))
                .samples
                .putIfAbsent(
                        labels,
                        new Sample(
                                value.doubleValue(),
                                counted.map(Instant::toEpochMilli).orElse(0L)));
    }

    MetricSnapshots snapshots() {
        return new MetricSnapshots(
                families.values().stream().map(Family::snapshot).toList());
    }
}
