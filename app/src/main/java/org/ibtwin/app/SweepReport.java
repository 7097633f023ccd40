package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.Locale;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Text;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.job.Sweep;
import org.ibtwin.workload.internal.collective.CollectiveKind;

/** nccl-tests' table, column for column, so that what reads theirs reads ours. All else is in lines of comment. */
record SweepReport(Sweep sweep) implements Report {
    private static final String CASE = "%12s  %12s  %8s  %6s  %6s";
    private static final String FIGURES = "  %7s  %6s  %6s  %6s";

    static SweepReport of(Job job, RoutedFabric routed, SimulationSettings settings, Console console) {
        Sweep sweep;
        try (Progress progress = console.progress("simulating")) {
            sweep = Sweep.run(job, routed, settings, progress);
        }
        console.notices(sweep.last().notices());
        return new SweepReport(sweep);
    }

    @Override
    public boolean isBadNews() {
        return !sweep.last().isComplete();
    }

    @Override
    public void writeText(Text text) {
        JobResult last = sweep.last();
        text.line("# Simulated on " + count(last.rankPorts().size(), "rank") + " of " + count(last.hosts(), "host")
                        + "; the last row: " + last.description())
                .line("#")
                .line(heading("", "", "", "", "") + "           out-of-place                       in-place")
                .line(heading("size", "count", "type", "redop", "root") + twice("time", "algbw", "busbw", "#wrong"))
                .line((heading("(B)", "(elements)", "", "", "") + twice("(us)", "(GB/s)", "(GB/s)", ""))
                        .stripTrailing());
        sweep.completeRows().forEach(row -> text.line(line(row)));
        if (last.isComplete()) {
            text.line(Text.format("# Avg bus bandwidth    : %.6g", sweep.meanBusGbps() / 8));
        } else {
            text.line(
                    Style.BAD,
                    "# Messages fail at --size " + sweep.rows().getLast().bytes() + "; run that alone to see why.");
        }
        last.simulation()
                .assumptions()
                .forEach(
                        each -> text.line("# Assumed --" + each.setting() + " " + each.value() + ": " + each.source()));
    }

    @Override
    public void writeJson(Json json) {
        json.put("collective", sweep.kind().name().toLowerCase(Locale.ROOT))
                .put("ranks", sweep.last().rankPorts().size())
                .put("hosts", sweep.last().hosts())
                .put("mean_bus_bandwidth_gbps", sweep.meanBusGbps())
                .objects("rows", sweep.rows(), (item, row) -> {
                    item.put("bytes", row.bytes()).put("count", row.count());
                    JobViews.writeJson(item, row.result());
                });
    }

    private String line(Sweep.Row row) {
        JobResult result = row.result();
        String operation = sweep.kind().adds() ? "sum" : "none";
        int root = sweep.kind() == CollectiveKind.BROADCAST ? 0 : -1;
        return Text.format(CASE, row.bytes(), row.count(), "float", operation, root)
                + twice(
                        fitted(result.completionPs() / 1e6, 7),
                        fitted(result.algorithmGbps().orElseThrow() / 8, 6),
                        fitted(result.busGbps().orElseThrow() / 8, 6),
                        "N/A");
    }

    private static String heading(Object... cells) {
        return "#" + Text.format(CASE, cells).substring(1);
    }

    /** The wire carries the same in place as out of place. */
    private static String twice(Object... cells) {
        return Text.format(FIGURES, cells).repeat(2);
    }

    /** Gives up decimals where a figure outgrows its column. */
    private static String fitted(double value, int width) {
        int wholeDigits = Text.format("%.0f", value).length();
        return Text.format("%." + Math.clamp(width - wholeDigits - 1, 0, 2) + "f", value);
    }
}
