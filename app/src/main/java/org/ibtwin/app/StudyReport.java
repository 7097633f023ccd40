package org.ibtwin.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.app.internal.sweep.ResultFolder;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.twin.internal.scenario.Figure;
import org.ibtwin.twin.internal.scenario.Scale;
import org.ibtwin.twin.internal.sweep.Estimate;
import org.ibtwin.twin.internal.sweep.Run;
import org.ibtwin.twin.internal.sweep.RunResult;
import org.ibtwin.twin.internal.sweep.Summary;

/** The result of {@code sweep}. */
final class StudyReport implements Report {
    private static final int POINTS_SHOWN = 40;
    private static final int PROBLEMS_SHOWN = 5;

    private final Summary summary;
    private final String build;
    private final Path folder;

    StudyReport(Summary summary, String build, Path folder) {
        this.summary = summary;
        this.build = build;
        this.folder = folder;
    }

    @Override
    public boolean isBadNews() {
        return summary.count(RunResult.Status.PASSED) < summary.entries().size();
    }

    @Override
    public void writeText(Text text) {
        String title = summary.file().title();
        Table overview = title.isEmpty() ? Table.plain() : Table.plain().row("Study", title);
        text.table(overview.row("Runs", Text.format("%,d: ", summary.entries().size()) + tally(summary::count))
                .row("Results", folder));
        if (summary.count(RunResult.Status.MISSING) < summary.entries().size()) {
            writePoints(text);
        }
        writeProblems(text, RunResult.Status.FAILED, "Failed");
        writeProblems(text, RunResult.Status.ERROR, "Errors");
        if (summary.count(RunResult.Status.MISSING) > 0) {
            text.gap()
                    .line(
                            Style.WARNING,
                            "Some runs are missing. The same command without --gather does them, or waits for their jobs.");
        }
    }

    /** It names neither the folder nor the machine, so that equal results are equal files. */
    @Override
    public void writeJson(Json json) {
        json.put("version", ResultFolder.VERSION)
                .put("ibtwin", build)
                .put("title", summary.file().title());
        for (RunResult.Status status : RunResult.Status.values()) {
            json.put(status + "_runs", summary.count(status));
        }
        json.strings("axes", summary.file().axes())
                .objects(
                        "metrics",
                        summary.figures(),
                        (item, figure) -> item.put("key", figure.key())
                                .put("name", figure.toString())
                                .put("worse", figure.isLessWorse() ? "less" : "more"))
                .strings(
                        "shown",
                        summary.shown().stream()
                                .filter(summary.figures()::contains)
                                .map(Figure::key)
                                .toList())
                .objects("points", summary.points(), this::pointJson);
        JobViews.writeAssumptions(json, summary.assumptions());
    }

    private void pointJson(Json json, Summary.Point point) {
        json.strings("values", point.labels())
                .put("failure", point.failure())
                .object(
                        "estimates",
                        estimates -> summary.figures()
                                .forEach(figure -> Optional.ofNullable(
                                                point.estimates().get(figure))
                                        .ifPresent(estimate -> estimates.object(
                                                figure.key(), item -> estimateJson(item, figure, estimate)))))
                .objects("runs", point.entries(), this::runJson);
    }

    private static void estimateJson(Json json, Figure figure, Estimate estimate) {
        json.put("runs", estimate.runs())
                .put("mean", figure.inKeyUnit(estimate.mean()))
                .put("ci95_low", figure.inKeyUnit(estimate.low()))
                .put("ci95_high", figure.inKeyUnit(estimate.high()))
                .put("deviation", figure.inKeyUnit(estimate.deviation()))
                .put("min", figure.inKeyUnit(estimate.min()))
                .put("max", figure.inKeyUnit(estimate.max()));
    }

    private void runJson(Json json, Summary.Entry entry) {
        json.put("id", entry.run().id())
                .put("seed", entry.run().seed())
                .put("status", entry.status().toString())
                .object(
                        "figures",
                        figures -> summary.figures()
                                .forEach(figure -> Optional.ofNullable(
                                                entry.figures().get(figure))
                                        .ifPresent(value -> figures.put(figure.key(), figure.inKeyUnit(value)))))
                .strings("problems", entry.problems());
    }

    private void writePoints(Text text) {
        boolean isCut = summary.points().size() > POINTS_SHOWN;
        List<String> headings = new ArrayList<>(summary.file().axes());
        headings.addAll(summary.hasFailures() ? List.of("failure") : List.of());
        summary.shown().forEach(figure -> headings.add(">" + figure));
        headings.add("");
        Table table = Table.withHeader(headings.toArray(String[]::new));
        for (Summary.Point point : isCut ? summary.worstFirst().subList(0, POINTS_SHOWN) : summary.points()) {
            List<String> cells = new ArrayList<>(point.labels());
            cells.addAll(summary.hasFailures() ? List.of(point.failure()) : List.of());
            summary.shown().forEach(figure -> cells.add(cell(point, figure)));
            cells.add(point.count(RunResult.Status.PASSED) == point.entries().size() ? "" : tally(point::count));
            table.row(cells.toArray());
        }
        text.gap().table(table).gap();
        if (isCut) {
            text.line(Text.format(
                    "These are the worst %d of %,d. summary.csv has them all.",
                    POINTS_SHOWN, summary.points().size()));
        }
        if (summary.file().seeds().size() > 1) {
            text.line("Each figure is the mean over " + summary.file().seeds().size()
                    + " seeds, with its 95% confidence interval.");
        }
        if (!summary.assumptions().isEmpty()) {
            text.line("results.json lists the device figures that were assumed.");
        }
    }

    /** A mean of only some seeds leaves out the worst runs as a rule, and so says it. */
    private static String cell(Summary.Point point, Figure figure) {
        Estimate estimate = point.estimates().get(figure);
        if (estimate == null) {
            return "-";
        }
        Scale scale = figure.metric().scale();
        return format(scale, estimate.mean())
                + (estimate.halfWidth() > 0 ? " ± " + format(scale, estimate.halfWidth()) : "")
                + (estimate.runs() < point.entries().size()
                        ? " (" + estimate.runs() + " of " + point.entries().size() + ")"
                        : "");
    }

    /** Half a failed message in the mean must not read as none. */
    private static String format(Scale scale, double value) {
        return scale == Scale.COUNT && value < 1000 ? Quantities.formatNumber(value) : scale.format(value);
    }

    private void writeProblems(Text text, RunResult.Status status, String heading) {
        Map<List<String>, List<Run>> byProblem = new LinkedHashMap<>();
        summary.entries().stream()
                .filter(entry -> entry.status() == status)
                .forEach(entry -> byProblem
                        .computeIfAbsent(entry.problems(), _ -> new ArrayList<>())
                        .add(entry.run()));
        if (byProblem.isEmpty()) {
            return;
        }
        text.heading(heading);
        byProblem.entrySet().stream().limit(PROBLEMS_SHOWN).forEach(problem -> {
            List<Run> runs = problem.getValue();
            text.line(runs.getFirst() + (runs.size() > 1 ? ", and " + Listing.count(runs.size() - 1, "other run") : "")
                    + ":");
            problem.getKey().forEach(line -> text.line(Style.BAD, "  " + line));
        });
        if (byProblem.size() > PROBLEMS_SHOWN) {
            text.line("runs.csv has the others.");
        }
    }

    private static String tally(Function<RunResult.Status, Long> count) {
        return Stream.of(RunResult.Status.values())
                .filter(status -> count.apply(status) > 0)
                .map(status -> status == RunResult.Status.ERROR
                        ? Listing.count(count.apply(status), "error")
                        : Text.format("%,d %s", count.apply(status), status))
                .collect(Collectors.joining(", "));
    }
}
