package org.ibtwin.app;

import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Function;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.routing.verify.CreditLoop;
import org.ibtwin.routing.verify.TableFault;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.twin.internal.Assessment;

/** How an {@link Assessment} is shown. */
final class ScoreViews {
    private static final int LOOP_PORTS_SHOWN = 12;

    private record Score(String label, Function<Assessment, Object> value) {}

    private static final List<Score> SCORES = List.of(
            new Score(
                    "Unreachable host pairs",
                    each -> each.verification().unreachable().hostPairs()),
            new Score("Other unreachable paths", each -> otherUnreachable(each.verification())),
            new Score("Credit loop", each -> creditLoop(each.verification())),
            new Score("Virtual lanes", each -> each.routes().virtualLanes()),
            new Score(
                    "Most links between two hosts", each -> each.verification().longestHostPathLinks()),
            new Score("Most host pairs on a link", Assessment::forwardingIndex),
            new Score(
                    "Effective bisection bandwidth",
                    each -> Text.format("%.1f%%", 100 * each.bandwidth().effectiveBisection())),
            new Score(
                    "Gb/s per port, in random pairs",
                    each -> Text.format("%.1f", each.bandwidth().gbpsPerHost())));

    private ScoreViews() {}

    /** Returns a column for each set of tables, under its name. */
    static Table sideBySide(SequencedMap<String, Assessment> columns) {
        List<String> headings = new ArrayList<>(List.of("Tables"));
        columns.keySet().forEach(name -> headings.add(">" + name));
        Table table = Table.withHeader(headings.toArray(String[]::new));
        for (Score score : SCORES) {
            List<Object> row = new ArrayList<>(List.of(score.label()));
            columns.values().forEach(column -> row.add(score.value().apply(column)));
            table.row(row.toArray());
        }
        return table;
    }

    /** Shows one witness for each way in which tables are unsound. */
    static void writeFaults(Text text, Verification verification) {
        for (CreditLoop loop : verification.creditLoops()) {
            String traffic = loop.amongHosts() ? "Traffic between hosts" : "Traffic that includes that of switches";
            writeLoop(text, traffic + " can deadlock on lane " + loop.virtualLane() + ", in this credit loop:", loop);
        }
        if (!verification.faults().isEmpty()) {
            TableFault worst = verification.faults().getFirst();
            text.line(Style.BAD, "Some packets do not arrive, such as these:");
            text.line("  from " + worst.example().source() + " to "
                    + worst.example().destination() + ", lost at " + worst.switchNode());
        }
    }

    static void writeLoop(Text text, String warning, CreditLoop loop) {
        text.line(Style.BAD, warning).line("  " + Listing.of(loop.ports(), LOOP_PORTS_SHOWN));
    }

    static void writeJson(Json json, Assessment assessment) {
        Verification verification = assessment.verification();
        json.put("sound", verification.isSound())
                .put("host_pairs", verification.paths().hostPairs())
                .put("unreachable_host_pairs", verification.unreachable().hostPairs())
                .put("other_unreachable_paths", otherUnreachable(verification))
                .objects(
                        "credit_loops",
                        verification.creditLoops(),
                        (item, loop) -> item.put("virtual_lane", loop.virtualLane())
                                .put("among_hosts", loop.amongHosts())
                                .strings("ports", loop.ports()))
                .put("virtual_lanes", assessment.routes().virtualLanes())
                .put("longest_host_path_links", verification.longestHostPathLinks())
                .put("forwarding_index", assessment.forwardingIndex())
                .put("effective_bisection_ratio", assessment.bandwidth().effectiveBisection())
                .put("random_pairs_gbps", assessment.bandwidth().gbpsPerHost());
    }

    private static long otherUnreachable(Verification verification) {
        return verification.unreachable().total() - verification.unreachable().hostPairs();
    }

    private static String creditLoop(Verification verification) {
        if (verification.creditLoops().isEmpty()) {
            return "none";
        }
        return verification.creditLoops().stream().anyMatch(CreditLoop::amongHosts) ? "among hosts" : "with switches";
    }
}
