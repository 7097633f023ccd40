package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.routing.repair.FailureCost;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.Measure;
import org.ibtwin.twin.internal.Failure;
import org.ibtwin.twin.internal.JobCosts;
import org.ibtwin.twin.internal.WhatIf.Comparison;
import org.ibtwin.twin.internal.WhatIf.Outcome;
import org.ibtwin.twin.internal.job.JobHosts;

/**
 * Lists each kind of failure by itself, since thousands of host links would bury the few that cost bandwidth.
 *
 * @param isJobLost whether the failure that was asked about leaves too little of the job to run
 */
record WhatIfReport(List<Outcome> ranked, int top, JobCosts costs, Optional<Comparison> comparison, boolean isJobLost)
        implements Report {
    private static final int NAMES_SHOWN = 8;
    private static final int HOST_LIST_CHARS = 200;
    private static final double LEAST_GAIN_EXPLAINED = 0.001;

    @Override
    public boolean isBadNews() {
        return isJobLost
                || comparison
                        .filter(runs ->
                                !runs.before().isComplete() || !runs.after().isComplete())
                        .isPresent();
    }

    @Override
    public void writeText(Text text) {
        if (ranked.size() == 1) {
            writeOne(text, ranked.getFirst());
        } else {
            writeRanking(text);
        }
        if (ranked.stream().anyMatch(each -> each.lostShare() < -LEAST_GAIN_EXPLAINED)) {
            text.gap()
                    .line(
                            "A loss is below zero where the traffic that is left gains more than was lost, as when a bottleneck goes.");
        }
        comparison.ifPresent(runs -> writeComparison(text, runs));
        if (isJobLost) {
            text.gap().line(Style.BAD, "The job cannot run on what is left.");
        }
    }

    @Override
    public void writeJson(Json json) {
        json.put("random_pairs_gbps", ranked.getFirst().cost().before().gbpsPerHost())
                .objects("failures", ranked, this::outcomeJson);
        comparison.ifPresent(runs -> json.object("simulation", item -> comparisonJson(item, runs)));
    }

    private static void comparisonJson(Json json, Comparison runs) {
        json.put("failure", runs.failure().name())
                .put("ranks_left_out", runs.ranksLeftOut())
                .put("ranks_moved", runs.ranksMoved());
        runs.wholeJob().ifPresent(whole -> json.object("whole_job", run -> JobViews.writeJson(run, whole)));
        json.object("before", run -> JobViews.writeJson(run, runs.before()))
                .object("after", run -> JobViews.writeJson(run, runs.after()));
    }

    private static void writeOne(Text text, Outcome outcome) {
        FailureCost cost = outcome.cost();
        text.table(Table.plain()
                .row(
                        "Fails",
                        outcome.failure().name() + " ("
                                + count(outcome.failure().links().size(), "link") + ")")
                .row("Hosts cut off", hostList(outcome.hostsCutOff()))
                .row("Host ports cut off", listed(cost.cutOff()))
                .row(
                        "Bandwidth lost",
                        Text.format(
                                "%s, from %.1f to %.1f Gb/s per port in random pairs",
                                lost(outcome),
                                cost.before().gbpsPerHost(),
                                cost.after().gbpsPerHost()))
                .row("Table entries changed", entries(cost)));
    }

    private void writeRanking(Text text) {
        long cutting =
                ranked.stream().filter(each -> !each.hostsCutOff().isEmpty()).count();
        text.line(
                        cutting == 0 ? Style.GOOD : Style.WARNING,
                        Text.format("Of %,d single failures, %,d cut off a host.", ranked.size(), cutting))
                .line(Text.format(
                        "With none, random pairs of hosts get %.1f Gb/s per port.",
                        ranked.getFirst().cost().before().gbpsPerHost()));
        if (!costs.isEmpty()) {
            text.line("The job's time is that of the flow engine, once the routes are repaired.")
                    .line("It leaves out congestion that spreads, so check a failure that matters with --fail.");
        }
        writeKind(text, "Switches that cut off ports", each -> is(each, Failure.Kind.SWITCH) && cutsOff(each), top);
        writeKind(text, "Switches that cut off none", each -> is(each, Failure.Kind.SWITCH) && !cutsOff(each), top);
        writeKind(text, "Links between switches", each -> is(each, Failure.Kind.SWITCH_LINK), top);
        writeKind(text, "Links of hosts", each -> is(each, Failure.Kind.HOST_LINK), Math.ceilDiv(top, 4));
    }

    private void writeKind(Text text, String title, Predicate<Outcome> kind, int shown) {
        List<Outcome> outcomes = ranked.stream().filter(kind).toList();
        if (outcomes.isEmpty()) {
            return;
        }
        List<String> headings = new ArrayList<>(
                List.of(title, ">Hosts cut off", ">Ports cut off", ">Bandwidth lost", ">Entries changed"));
        if (!costs.isEmpty()) {
            headings.add(">Job's time");
        }
        Table table = Table.withHeader(headings.toArray(String[]::new));
        for (Outcome each : outcomes.subList(0, Math.min(shown, outcomes.size()))) {
            Stream<Object> cells = Stream.of(
                    each.failure().name(),
                    each.hostsCutOff().size(),
                    each.cost().cutOff().size(),
                    lost(each),
                    entries(each.cost()),
                    jobTime(each));
            table.row(cells.limit(headings.size()).toArray());
        }
        text.gap().table(table);
        if (outcomes.size() > shown) {
            text.line(Text.format("and %,d more, ranked lower", outcomes.size() - shown));
        }
    }

    private static void writeComparison(Text text, Comparison runs) {
        text.heading("Without " + runs.failure().name() + ": " + runs.before().description());
        if (runs.ranksLeftOut() > 0) {
            text.line(
                    Style.WARNING,
                    "It cuts off ranks, so both runs leave out " + runs.ranksLeftOut() + " of the job's "
                            + (runs.before().rankPorts().size() + runs.ranksLeftOut()) + ".");
        }
        if (runs.ranksMoved() > 0) {
            text.line(
                    Style.WARNING,
                    "Both runs move " + count(runs.ranksMoved(), "rank")
                            + " to idle ports. Where they were, the job fails.");
        }
        Table table = runs.wholeJob().isPresent()
                ? Table.withHeader("", ">Whole job, intact", ">Before", ">After")
                : Table.withHeader("", ">Before", ">After");
        row(table, "Completion time", runs, run -> Quantities.formatPicoseconds(run.completionPs()));
        if (runs.before().collective().isPresent()) {
            row(
                    table,
                    "Bus bandwidth",
                    runs,
                    run -> Text.format("%.1f Gb/s", run.busGbps().orElseThrow()));
        }
        row(
                table,
                JobViews.ownThroughput(runs.before()).map(JobViews::label).orElse("Throughput per rank"),
                runs,
                run -> Text.format(
                        "%.1f Gb/s",
                        JobViews.ownThroughput(run)
                                .map(Measure::value)
                                .orElse(run.simulation().meanHostGbps())));
        text.table(table);
        JobViews.writeAssumptions(text, runs.before());
    }

    private static void row(Table table, String label, Comparison runs, Function<JobResult, String> figure) {
        Function<JobResult, String> shown = run -> run.isComplete() ? figure.apply(run) : "fails";
        Stream<JobResult> columns = Stream.concat(runs.wholeJob().stream(), Stream.of(runs.before(), runs.after()));
        table.row(Stream.concat(Stream.of(label), columns.map(shown)).toArray());
    }

    private void outcomeJson(Json json, Outcome outcome) {
        json.put("failure", outcome.failure().name())
                .put("kind", outcome.failure().kind().toString())
                .put("hosts_cut_off", outcome.hostsCutOff().size())
                .put("host_ports_cut_off", outcome.cost().cutOff().size())
                .strings("cut_off_ports", outcome.cost().cutOff())
                .put("bandwidth_lost_ratio", outcome.lostShare())
                .put("random_pairs_gbps", outcome.cost().after().gbpsPerHost())
                .put("changed_entries", outcome.cost().changedEntries())
                .put("routed_afresh", outcome.cost().routedAfresh());
        costs.slowdown(outcome.failure()).ifPresent(slowdown -> {
            json.put("job_completes", slowdown != JobCosts.STOPS);
            if (slowdown != JobCosts.STOPS) {
                json.put("job_slowdown_ratio", slowdown);
            }
        });
    }

    private static boolean is(Outcome outcome, Failure.Kind kind) {
        return outcome.failure().kind() == kind;
    }

    private static boolean cutsOff(Outcome outcome) {
        return !outcome.cost().cutOff().isEmpty();
    }

    /** A list that Slurm takes, unless it would fill the screen. */
    private static String hostList(List<Host> hosts) {
        String list = JobHosts.listOf(hosts);
        return hosts.isEmpty() || list.length() > HOST_LIST_CHARS
                ? listed(hosts)
                : Text.format("%,d: %s", hosts.size(), list);
    }

    private static String listed(List<?> items) {
        return items.isEmpty() ? "none" : Text.format("%,d: %s", items.size(), Listing.of(items, NAMES_SHOWN));
    }

    private String jobTime(Outcome outcome) {
        OptionalDouble slowdown = costs.slowdown(outcome.failure());
        if (slowdown.isEmpty()) {
            return "not tried";
        }
        return slowdown.getAsDouble() == JobCosts.STOPS ? "fails" : Text.change(slowdown.getAsDouble() - 1);
    }

    private static String lost(Outcome outcome) {
        return Text.format("%.2f%%", 100 * outcome.lostShare());
    }

    private static String entries(FailureCost cost) {
        return Text.format(cost.routedAfresh() ? "%,d, routed afresh" : "%,d", cost.changedEntries());
    }
}
