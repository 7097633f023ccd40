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
import java.util.HashMap;
import java.util.Map;

/**
 * Gathers samples by metric. A name that ends in {@code _total} is a counter's. Of samples with the same labels, as
 * duplicate GUIDs give, the first is kept.
 */
final class Families {
    private static final String COUNTER = "_total";
    private static final String INFO = "_info";

    private final Map<String, Family> families = new HashMap<>();

    private record Family(String name, String help, Map<Labels, Double> samples) {
        MetricSnapshot snapshot() {
            if (name.endsWith(COUNTER)) {
                CounterSnapshot.Builder counter =
                        CounterSnapshot.builder().name(without(COUNTER)).help(help);
                samples.forEach((labels, value) -> counter.dataPoint(CounterDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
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
            samples.forEach((labels, value) -> gauge.dataPoint(
                    GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
            return gauge.build();
        }

        private String without(String suffix) {
            return name.substring(0, name.length() - suffix.length());
        }
    }

    void add(String name, String help, Labels labels, Number value) {
        families.computeIfAbsent(name, _ -> new Family(name, help, new HashMap<>()))
                .samples
                .putIfAbsent(labels, value.doubleValue());
    }

    MetricSnapshots snapshots() {
        return new MetricSnapshots(
                families.values().stream().map(Family::snapshot).toList());
    }
}
