package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;
import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.sim.Sender;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.scenario.Event;
import org.ibtwin.twin.internal.scenario.Expectation.Check;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.twin.internal.scenario.Scenario;

/** The result of a scenario, whether it came from a file or from options. */
final class ScenarioReport implements Report {
    private static final int EVENTS_SHOWN = 60;

    private final String title;
    private final RoutedFabric routed;
    private final Outcome outcome;
    private final SimulationResult anyRun;
    private final LinkViews links;

    ScenarioReport(String title, Scenario scenario, Outcome outcome, boolean withCounters) {
        this.title = title;
        this.routed = scenario.fabric();
        this.outcome = outcome;
        // The ports' figures, and a deadlock, are the same in each workload's result.
        this.anyRun = outcome.activities().getFirst().job().simulation();
        this.links = new LinkViews(
                anyRun,
                scenario.settings().linkLayer(),
                outcome.lostPackets() == 0 ? outcome.endPs() : 0,
                withCounters);
    }

    @Override
    public boolean isBadNews() {
        return !outcome.hasPassed();
    }

    @Override
    public void writeText(Text text) {
        text.table(overview());
        anyRun.deadlock().ifPresent(deadlock -> JobViews.writeDeadlock(text.gap(), deadlock));
        writeTimeline(text);
        outcome.activities().forEach(result -> new ActivityViews(routed.fabric(), result).writeText(text));
        links.writeText(text);
        CongestionViews.writeText(text, outcome.congestionTrees());
        JobViews.writeAssumptions(text, outcome.assumptions());
        writeChecks(text);
    }

    @Override
    public void writeJson(Json json) {
        json.put("title", title).put("passed", outcome.hasPassed());
        routed.engine().ifPresent(engine -> json.put("routing", engine.toString()));
        writeTotals(json);
        json.put("end_ns", outcome.endPs() / 1e3)
                .put("lost_packets", outcome.lostPackets())
                .objects("timeline", outcome.timeline(), ScenarioReport::eventJson)
                .strings("unmet_faults", outcome.unmetFaults())
                .objects(
                        "workloads",
                        outcome.activities(),
                        (item, result) -> new ActivityViews(routed.fabric(), result).writeJson(item))
                .objects("expectations", outcome.checks(), ScenarioReport::checkJson);
        links.writeJson(json);
        JobViews.writeAssumptions(json, outcome.assumptions());
    }

    /** These are the main keys of a single job, so that a script goes on working when it adds a fault. */
    private void writeTotals(Json json) {
        List<SimulationResult> runs = outcome.activities().stream()
                .map(result -> result.job().simulation())
                .toList();
        DoubleStream gbps = runs.stream().flatMap(run -> run.senders().stream()).mapToDouble(Sender::gbps);
        json.put("completion_ns", outcome.completionPs() / 1e3)
                .put("delivered_bytes", sum(runs, SimulationResult::deliveredBytes))
                .put("host_link_bytes", sum(runs, SimulationResult::hostLinkBytes))
                .put("data_packets", sum(runs, SimulationResult::dataPackets))
                .put("failed_messages", sum(runs, SimulationResult::failedMessages))
                .put("mean_host_gbps", gbps.average().orElse(0));
    }

    private static long sum(List<SimulationResult> runs, ToLongFunction<SimulationResult> figure) {
        return runs.stream().mapToLong(figure).sum();
    }

    private Table overview() {
        Table table = title.isEmpty() ? Table.plain() : Table.plain().row("Scenario", title);
        return table.row(
                        "Fabric",
                        count(routed.fabric().hosts().size(), "host") + " and "
                                + count(routed.fabric().switches().size(), "switch", "switches"))
                .row(
                        "Routes",
                        routed.engine().map(engine -> "computed by " + engine).orElse("as the given tables have them"))
                .row("Ran for", formatPicoseconds(outcome.endPs()))
                .row("Packets lost", outcome.lostPackets());
    }

    private void writeTimeline(Text text) {
        List<Event> events = outcome.timeline();
        if (events.isEmpty()) {
            return;
        }
        Table table = Table.withHeader(">Time", ">Delay", "Event", "");
        long causePs = -1;
        for (Event event : events.subList(0, Math.min(events.size(), EVENTS_SHOWN))) {
            boolean isCause = event.kind().isCause();
            causePs = isCause ? event.timePs() : causePs;
            long spreadPs = event.lastPs() - event.timePs();
            table.row(
                    formatPicoseconds(event.timePs()),
                    isCause || causePs < 0 ? "" : "+" + formatPicoseconds(event.timePs() - causePs),
                    event.kind(),
                    event.text() + (spreadPs > 0 ? ", within " + formatPicoseconds(spreadPs) : ""));
        }
        text.gap().table(table);
        if (events.size() > EVENTS_SHOWN) {
            text.line("--json gives all " + count(events.size(), "event") + ".");
        }
    }

    private void writeChecks(Text text) {
        List<Check> shown = outcome.checks().stream()
                .filter(check -> check.isStated() || !check.holds())
                .toList();
        if (!shown.isEmpty()) {
            Table table = Table.withHeader("Expected", "Observed", "");
            shown.forEach(check -> table.row(
                    check.expectation() + (check.isStated() ? "" : " (unless stated otherwise)"),
                    check.observedText(),
                    check.holds() ? "holds" : "FAILS"));
            text.gap().table(table);
        }
        long failed = shown.stream().filter(check -> !check.holds()).count();
        if (failed > 0) {
            text.gap()
                    .line(Style.BAD, "Failed: " + count(failed, "expectation does", "expectations do") + " not hold.");
        } else if (!outcome.unmetFaults().isEmpty()) {
            text.gap()
                    .line("Passed, but the traffic ended too soon for "
                            + count(outcome.unmetFaults().size(), "fault") + ".");
        } else {
            text.gap().line(shown.isEmpty() ? "Passed: nothing failed or came late." : "Passed: all is as expected.");
        }
    }

    private static void eventJson(Json json, Event event) {
        json.put("time_ns", event.timePs() / 1e3)
                .put("last_ns", event.lastPs() / 1e3)
                .put("kind", event.kind().toString())
                .put("text", event.text());
    }

    private static void checkJson(Json json, Check check) {
        json.put("expected", check.expectation().text())
                .put("observed", check.observedText())
                .put("holds", check.holds())
                .put("stated", check.isStated());
    }
}
