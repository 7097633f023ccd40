package org.ibtwin.twin.internal.scenario;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A metric of one workload or stream, written as {@code METRIC [of NAME]}.
 *
 * @param subject empty for all together
 */
public record Figure(Metric metric, String subject) {
    public static Figure parse(String text) {
        String[] parts = text.strip().split("(?<!\\s)\\s++of\\s+", 2);
        return new Figure(Value.oneOf(parts[0], "metric", Metric.ALL), parts.length > 1 ? parts[1] : "");
    }

    /** Returns each that a run yielded, in the unit of its {@link Scale}. */
    public static Map<Figure, Double> allOf(Outcome outcome) {
        List<String> subjects = new ArrayList<>(List.of(""));
        outcome.activities().forEach(result -> subjects.add(result.activity().name()));
        outcome.streams().forEach(stream -> subjects.add(stream.name()));
        Map<Figure, Double> figures = new LinkedHashMap<>();
        for (Metric metric : Metric.ALL) {
            for (String subject : metric.source() instanceof Metric.OfFabric ? List.of("") : subjects) {
                Expectation.observe(metric, subject, outcome).stream()
                        .filter(Double::isFinite)
                        .forEach(value -> figures.put(new Figure(metric, subject), value));
            }
        }
        return figures;
    }

    /** Returns its name for programs, which ends in its unit, as in {@code gradients.completion_time_ns}. */
    public String key() {
        String unit = switch (metric.scale()) {
            case PICOSECONDS -> "_ns";
            case BYTES -> "_bytes";
            case GBPS -> "_gbps";
            case COUNT, SHARE, FACTOR -> "";
        };
        return (subject.isEmpty() ? "" : subject + ".") + metric.name().replace('-', '_') + unit;
    }

    /** Turns a value into the unit that the {@link #key} names. */
    public double inKeyUnit(double value) {
        return metric.scale() == Scale.PICOSECONDS ? value / 1e3 : value;
    }

    /** Tells whether less of it is worse, as of a bandwidth or a margin. */
    public boolean isLessWorse() {
        return metric.scale() == Scale.BYTES || metric.join().applyAsDouble(1, 2) == 1;
    }

    @Override
    public String toString() {
        return subject.isEmpty() ? metric.name() : metric + " of " + subject;
    }
}
