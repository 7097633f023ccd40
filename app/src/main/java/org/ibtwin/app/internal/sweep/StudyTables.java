package org.ibtwin.app.internal.sweep;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Text;
import org.ibtwin.formats.internal.Csv;
import org.ibtwin.twin.internal.scenario.Figure;
import org.ibtwin.twin.internal.sweep.Estimate;
import org.ibtwin.twin.internal.sweep.Run;
import org.ibtwin.twin.internal.sweep.Summary;

/** A study's results as CSV. A figure that is not there is an empty cell. */
public final class StudyTables {
    private final Summary summary;

    public StudyTables(Summary summary) {
        this.summary = summary;
    }

    /** Writes one row for each run. */
    public void writeRuns(Writer out) throws IOException {
        write(
                out,
                summary.file().axes(),
                List.of("failure", "seed", "status"),
                summary.figures().stream().map(Figure::key).toList(),
                List.of("problems", "id"));
        for (Summary.Entry entry : summary.entries()) {
            Run run = entry.run();
            List<Object> figures = summary.figures().stream()
                    .map(figure -> number(figure, entry.figures().getOrDefault(figure, Double.NaN)))
                    .toList();
            write(
                    out,
                    run.variant().labels(),
                    List.of(run.failures(), BigDecimal.valueOf(run.seed()), entry.status()),
                    figures,
                    List.of(String.join("; ", entry.problems()), run.id()));
        }
    }

    /** Writes one row for each figure of each point. */
    public void writeSummary(Writer out) throws IOException {
        write(
                out,
                summary.file().axes(),
                List.of(
                        "failure",
                        "metric",
                        "seeds",
                        "runs",
                        "mean",
                        "ci95_low",
                        "ci95_high",
                        "deviation",
                        "min",
                        "max"));
        for (Summary.Point point : summary.points()) {
            for (Figure figure : summary.figures()) {
                Estimate estimate = point.estimates().get(figure);
                if (estimate != null) {
                    List<Object> numbers = Stream.of(
                                    estimate.mean(),
                                    estimate.low(),
                                    estimate.high(),
                                    estimate.deviation(),
                                    estimate.min(),
                                    estimate.max())
                            .map(value -> number(figure, value))
                            .toList();
                    write(
                            out,
                            point.labels(),
                            List.of(
                                    point.failure(),
                                    figure.key(),
                                    point.entries().size(),
                                    estimate.runs()),
                            numbers);
                }
            }
        }
    }

    private static Object number(Figure figure, double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(figure.inKeyUnit(value)).stripTrailingZeros()
                : "";
    }

    private static void write(Writer out, List<?>... parts) throws IOException {
        Csv.writeRow(
                out,
                Stream.of(parts)
                        .flatMap(List::stream)
                        .map(cell -> cell instanceof BigDecimal ? cell : Text.harmless(cell.toString()))
                        .toArray());
    }
}
