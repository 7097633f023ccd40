package org.ibtwin.app;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.internal.HostValues;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.internal.Sweep;
import org.ibtwin.twin.internal.calibration.Calibration;
import org.ibtwin.twin.internal.calibration.Comparison;
import org.ibtwin.twin.internal.calibration.Errors;

/**
 * A fitted profile, and its error.
 *
 * @param path what lay between the hosts
 */
record CalibrateReport(Calibration calibration, String path, Optional<Path> file) implements Report {
    @Override
    public void writeText(Text text) {
        Table figures = Table.withHeader("Figure", ">Value", "Meaning");
        for (HostFigure figure : calibration.profile().figures()) {
            figures.row(figure, value(figure), figure.meaning());
        }
        text.table(figures).heading("Error of the packet engine on these measurements, over " + path);

        Table errors = Table.withHeader("Test", ">Sizes", ">Uncalibrated", ">Median", ">Within 15%", "Worst");
        for (int i = 0; i < calibration.after().size(); i++) {
            Comparison after = calibration.after().get(i);
            String test = after.sweep().benchmark().toString();
            addRow(errors, test, List.of(calibration.before().get(i)), List.of(after), worst(after));
        }
        if (calibration.after().size() > 1) {
            addRow(errors, "all", calibration.before(), calibration.after(), "");
        }
        text.table(errors)
                .gap()
                .line(file.map(name -> "Wrote " + name + ". Give it to other commands with --profile.")
                        .orElse("To keep this profile, add -o PROFILE."));
    }

    @Override
    public void writeJson(Json json) {
        file.ifPresent(name -> json.put("file", name.toString()));
        writeErrors(json, calibration.after());
        json.object("uncalibrated", item -> writeErrors(item, calibration.before()))
                .object("profile", item -> calibration.profile().figures().forEach(figure -> writeFigure(item, figure)))
                .objects("tests", calibration.after(), CalibrateReport::writeTest);
    }

    private String value(HostFigure figure) {
        return HostValues.format(figure, calibration.profile().get(figure));
    }

    private void writeFigure(Json json, HostFigure figure) {
        double value = calibration.profile().get(figure);
        if (Double.isFinite(value)) {
            String key = figure.name() + "_" + figure.unit().name();
            json.put(key.toLowerCase(Locale.ROOT).replace("count_count", "count"), value);
        }
    }

    private static void addRow(
            Table table, String name, List<Comparison> before, List<Comparison> after, String worst) {
        Errors errors = Errors.of(after);
        table.row(
                name,
                errors.points(),
                percent(Errors.of(before).median()),
                percent(errors.median()),
                Text.format("%.0f%%", 100 * errors.closeShare()),
                worst);
    }

    private static String worst(Comparison comparison) {
        int point = indexes(comparison).stream()
                .max(Comparator.comparingDouble(index -> Math.abs(comparison.error(index))))
                .orElseThrow();
        long bytes = comparison.sweep().points().get(point).bytes();
        return Text.change(comparison.error(point)) + " at " + Quantities.formatBytes(bytes);
    }

    private static void writeTest(Json json, Comparison comparison) {
        Sweep sweep = comparison.sweep();
        String unit = sweep.benchmark().isLatency() ? "us" : "gbps";
        json.put("test", sweep.benchmark().toString()).put("source", sweep.place());
        writeErrors(json, List.of(comparison));
        json.objects(
                "rows",
                indexes(comparison),
                (item, index) -> item.put("bytes", sweep.points().get(index).bytes())
                        .put("measured_" + unit, sweep.points().get(index).value())
                        .put("simulated_" + unit, comparison.simulated().get(index)));
    }

    private static void writeErrors(Json json, List<Comparison> comparisons) {
        Errors errors = Errors.of(comparisons);
        json.put("points", errors.points())
                .put("median_error_percent", 100 * errors.median())
                .put("worst_error_percent", 100 * errors.worst())
                .put("close_points_percent", 100 * errors.closeShare());
    }

    private static List<Integer> indexes(Comparison comparison) {
        return IntStream.range(0, comparison.simulated().size()).boxed().toList();
    }

    private static String percent(double share) {
        return Text.format("%.1f%%", 100 * share);
    }
}
