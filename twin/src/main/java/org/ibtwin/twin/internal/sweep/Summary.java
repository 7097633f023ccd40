package org.ibtwin.twin.internal.sweep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.Assumption;
import org.ibtwin.twin.internal.scenario.Figure;
import org.ibtwin.twin.internal.scenario.Metric;
import org.ibtwin.twin.internal.scenario.yaml.Failures;
import org.ibtwin.twin.internal.scenario.yaml.StudyFile;

/**
 * What the runs of a study observed, each by itself and over their seeds.
 *
 * @param figures all that any run yielded, but none of a workload that only repeats that of all together
 * @param shown those that the study asks for, or else the most telling
 */
public record Summary(
        StudyFile file,
        List<Entry> entries,
        List<Point> points,
        List<Figure> figures,
        List<Figure> shown,
        List<Notice> notices,
        List<Assumption> assumptions) {
    private static final List<String> TELLING = List.of(
            "worst-latency", "missed-deadlines", "completion-time", "bus-bandwidth", "slowdown", "host-bandwidth");
    private static final int MOST_SHOWN = 3;

    public record Entry(Run run, RunResult.Status status, Map<Figure, Double> figures, List<String> problems) {}

    /** The runs that differ only in their seed. */
    public record Point(List<String> labels, String failure, List<Entry> entries, Map<Figure, Estimate> estimates) {
        static Point of(List<Entry> entries) {
            Map<Figure, List<Double>> samples = new HashMap<>();
            entries.forEach(entry -> entry.figures.forEach((figure, value) ->
                    samples.computeIfAbsent(figure, _ -> new ArrayList<>()).add(value)));
            Map<Figure, Estimate> estimates = new HashMap<>();
            samples.forEach((figure, values) -> estimates.put(
                    figure,
                    Estimate.of(values.stream().mapToDouble(value -> value).toArray())));
            Run run = entries.getFirst().run;
            return new Point(run.variant().labels(), run.failures().toString(), entries, estimates);
        }

        public long count(RunResult.Status status) {
            return entries.stream().filter(entry -> entry.status == status).count();
        }
    }

    public static Summary of(Study study, Function<Run, RunResult> results) {
        List<Entry> entries = new ArrayList<>();
        Map<List<Object>, List<Entry>> bySeedless = new LinkedHashMap<>();
        Remarks remarks = new Remarks();
        for (Run run : study.runs()) {
            RunResult result = results.apply(run);
            Entry entry = new Entry(run, result.status(), result.figures(), result.problems());
            entries.add(entry);
            bySeedless
                    .computeIfAbsent(List.of(run.variant(), run.failures()), _ -> new ArrayList<>())
                    .add(entry);
            remarks.add(run, result);
        }
        List<Point> points = bySeedless.values().stream().map(Point::of).toList();
        List<Figure> asked = study.file().figures();
        List<Figure> figures = figures(entries, asked);
        return new Summary(
                study.file(),
                entries,
                points,
                figures,
                asked.isEmpty() ? telling(figures) : asked,
                Stream.concat(study.file().notices().stream(), remarks.notices(points, asked, figures).stream())
                        .toList(),
                remarks.assumptions());
    }

    public long count(RunResult.Status status) {
        return points.stream().mapToLong(point -> point.count(status)).sum();
    }

    public boolean hasFailures() {
        return points.stream().anyMatch(point -> !point.failure.equals(Failures.NONE));
    }

    /** Ranks by the runs that did not pass, and then by the first figure that is shown. */
    public List<Point> worstFirst() {
        return points.stream()
                .sorted(Comparator.comparingLong((Point point) -> point.count(RunResult.Status.MISSING))
                        .thenComparingLong(point -> point.count(RunResult.Status.PASSED))
                        .thenComparingDouble(this::merit))
                .toList();
    }

    private double merit(Point point) {
        Estimate estimate = shown.isEmpty() ? null : point.estimates.get(shown.getFirst());
        if (estimate == null) {
            return Double.NEGATIVE_INFINITY;
        }
        return shown.getFirst().isLessWorse() ? estimate.mean() : -estimate.mean();
    }

    private static List<Figure> figures(List<Entry> entries, List<Figure> asked) {
        return entries.stream()
                .flatMap(entry -> entry.figures.keySet().stream())
                .distinct()
                .filter(figure ->
                        figure.subject().isEmpty() || asked.contains(figure) || differsFromAll(figure, entries))
                .sorted(Comparator.comparing(Figure::subject)
                        .thenComparingInt(figure -> Metric.ALL.indexOf(figure.metric())))
                .toList();
    }

    /** Where several are there, each gets its column, even if it is the worst each time. */
    private static boolean differsFromAll(Figure figure, List<Entry> entries) {
        Figure ofAll = new Figure(figure.metric(), "");
        return entries.stream()
                .filter(entry -> entry.figures.containsKey(figure))
                .anyMatch(entry -> !entry.figures.containsKey(ofAll)
                        || entry.figures.keySet().stream()
                                        .filter(other -> other.metric().equals(figure.metric()))
                                        .count()
                                > 2);
    }

    private static List<Figure> telling(List<Figure> figures) {
        return TELLING.stream()
                .map(Figure::parse)
                .filter(figures::contains)
                .limit(MOST_SHOWN)
                .toList();
    }
}
