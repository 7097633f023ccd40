package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Severity;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.health.CheckResult;
import org.ibtwin.health.CheckResult.PlanFigures;
import org.ibtwin.health.CheckResult.RouteFigures;
import org.ibtwin.health.Checker;
import org.ibtwin.routing.verify.CreditLoop;
import org.ibtwin.routing.verify.Verification;

/** The findings of a check, then what it covered, then its verdict. */
record CheckReport(CheckResult result, Optional<PartitionsReport> partitions, boolean all) implements Report {
    static CheckReport of(FabricFile file, CheckOptions options, boolean all) {
        return new CheckReport(
                Checker.check(file, options),
                options.partitions().map(applied -> new PartitionsReport(applied, all)),
                all);
    }

    /** Takes the notices of reading the files. */
    FindingsAnswer.Part asPart(List<Notice> earlier) {
        List<Notice> notices =
                Stream.concat(earlier.stream(), result.notices().stream()).toList();
        return new FindingsAnswer.Part("check", this, result.findings(), notices);
    }

    @Override
    public boolean isBadNews() {
        return result.hasErrors();
    }

    @Override
    public void writeText(Text text) {
        new FindingsReport(result.findings(), all).writeText(text);
        partitions.ifPresent(report -> report.writeText(text));

        Table covered = Table.plain();
        result.routes()
                .ifPresentOrElse(
                        routes -> addRoutes(covered, routes),
                        () -> covered.row("Routes", "not checked; give today's forwarding tables with --tables"));
        result.plan().ifPresent(plan -> covered.row("Plan", describe(plan)));
        text.gap().table(covered).gap();
        text.line(isBadNews() ? Style.BAD : Style.GOOD, FindingsReport.verdict(result::count));
    }

    private static void addRoutes(Table table, RouteFigures routes) {
        Verification verified = routes.verification();
        long pairs = verified.paths().hostPairs();
        table.row(
                        "Routes",
                        Text.format(
                                "%,d of %,d host pairs reachable",
                                pairs - verified.unreachable().hostPairs(), pairs))
                .row("Credit loops", hasHostLoop(verified) ? "between hosts" : "none between hosts")
                .row("Forwarding index", count(routes.forwardingIndex(), "host pair") + " on the busiest link");
    }

    private static String describe(PlanFigures plan) {
        return Text.format("%,d of %s in place", plan.cablesInPlace(), count(plan.plannedCables(), "cable"));
    }

    private static boolean hasHostLoop(Verification verified) {
        return verified.creditLoops().stream().anyMatch(CreditLoop::amongHosts);
    }

    @Override
    public void writeJson(Json json) {
        json.put("errors", result.count(Severity.ERROR))
                .put("warnings", result.count(Severity.WARNING))
                .put("routes_checked", result.routes().isPresent());
        result.routes()
                .ifPresent(routes -> json.put(
                                "host_pairs", routes.verification().paths().hostPairs())
                        .put(
                                "unreachable_host_pairs",
                                routes.verification().unreachable().hostPairs())
                        .put("credit_loop_between_hosts", hasHostLoop(routes.verification()))
                        .put("forwarding_index", routes.forwardingIndex()));
        result.plan()
                .ifPresent(plan ->
                        json.put("planned_cables", plan.plannedCables()).put("cables_in_place", plan.cablesInPlace()));
        new FindingsReport(result.findings(), all).writeJson(json);
        partitions.ifPresent(report -> report.writeJson(json));
    }
}
