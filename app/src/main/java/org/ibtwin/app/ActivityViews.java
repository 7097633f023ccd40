package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;
import static org.ibtwin.fabric.internal.Quantities.formatBytes;
import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.sim.internal.engine.Stall;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.internal.scenario.ActivityResult;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;
import org.ibtwin.twin.internal.scenario.Failovers;
import org.ibtwin.twin.internal.scenario.Scale;

/** What is shown of one workload of a scenario. */
final class ActivityViews {
    private final ActivityResult result;
    private final JobResult job;
    private final RankViews ranks;
    private final StreamViews streams;

    ActivityViews(Fabric fabric, ActivityResult result) {
        this.result = result;
        this.job = result.job();
        this.ranks = new RankViews(fabric, job);
        this.streams = new StreamViews(result.streams(), job.rankPorts());
    }

    void writeText(Text text) {
        text.heading("Workload " + result.activity().name()).table(withRecovery(withSlowdown(withOutcome(setUp()))));
        if (!result.streams().isEmpty()) {
            streams.writeText(text);
        } else if (job.simulation().dataPackets() > 0) {
            text.gap().table(JobViews.latencies(job));
        }
    }

    void writeJson(Json json) {
        json.put("name", result.activity().name())
                .put("start_ns", result.activity().startPs() / 1e3)
                .put("failover", Failovers.describe(failover()));
        JobViews.writeJson(json, job);
        ranks.writeJson(json);
        result.slowdown().ifPresent(factor -> json.put("slowdown", factor).put("alone_completion_ns", alonePs() / 1e3));
        json.put("longest_stall_ns", result.longestStallPs() / 1e3);
        result.longestStall()
                .ifPresent(stall -> json.object(
                        "longest_stall",
                        item -> item.put("connection", connection(stall))
                                .put("from_ns", stall.startPs() / 1e3)
                                .put("to_ns", stall.endPs() / 1e3)));
        result.before().ifPresent(before -> json.object("throughput_before", item -> writeJson(item, before)));
        result.after().ifPresent(after -> json.object("throughput_after", item -> writeJson(item, after)));
        result.throughputKept().ifPresent(share -> json.put("throughput_kept", share));
        streams.writeJson(json);
        CongestionViews.writeJson(json, job.simulation().congestionTrees());
    }

    private Table setUp() {
        long startPs = result.activity().startPs();
        Table table = Table.plain()
                .row("Traffic", job.description() + (startPs > 0 ? ", from " + formatPicoseconds(startPs) : ""));
        ranks.addRows(table);
        return failover().mode() == Failover.Mode.NONE ? table : table.row("Failover", Failovers.describe(failover()));
    }

    private Table withOutcome(Table table) {
        SimulationResult run = job.simulation();
        if (!job.isComplete()) {
            table.row("Failed", Text.format("%,d of %s", run.failedMessages(), count(run.messages(), "message")));
        }
        if (result.streams().isEmpty()) {
            return JobViews.withOutcome(table, job);
        }
        table.row("Delivered", formatBytes(run.deliveredBytes()));
        return run.retransmittedPackets() == 0
                ? table
                : table.row("Sent again", count(run.retransmittedPackets(), "packet"));
    }

    private Table withSlowdown(Table table) {
        result.slowdown()
                .ifPresent(factor -> table.row(
                        "Slowdown",
                        Text.format("%.2f times the %s that it takes alone", factor, formatPicoseconds(alonePs()))));
        return table;
    }

    private long alonePs() {
        return result.alone().orElseThrow().completionPs();
    }

    private Table withRecovery(Table table) {
        result.longestStall()
                .ifPresent(stall -> table.row(
                        "Longest stall",
                        formatPicoseconds(stall.lengthPs()) + " from " + formatPicoseconds(stall.startPs()) + ", on "
                                + connection(stall)));
        result.before().ifPresent(before -> table.row("Throughput before", describe(before)));
        // Of a job with a fixed amount of work, little may be left for afterwards, so a share would mislead.
        String kept = result.throughputKept().isPresent() && !result.streams().isEmpty()
                ? ", or " + Scale.SHARE.format(result.throughputKept().getAsDouble())
                : "";
        result.after()
                .ifPresent(after -> table.row(
                        "Throughput after",
                        describe(after) + kept + (after.isCatchingUp() ? ", still catching up" : "")));
        return table;
    }

    private Failover failover() {
        return result.activity().transport().failover();
    }

    private String connection(Stall stall) {
        boolean awaitsSum = stall.sourceRank() == stall.destinationRank();
        return job.rankPorts().get(stall.sourceRank()) + " -> "
                + (awaitsSum ? "the switches" : job.rankPorts().get(stall.destinationRank()));
    }

    private static String describe(Throughput throughput) {
        return Scale.GBPS.format(throughput.gbps()) + " in all, for "
                + formatPicoseconds(throughput.toPs() - throughput.fromPs()) + " from "
                + formatPicoseconds(throughput.fromPs());
    }

    private static void writeJson(Json json, Throughput throughput) {
        json.put("gbps", throughput.gbps())
                .put("from_ns", throughput.fromPs() / 1e3)
                .put("to_ns", throughput.toPs() / 1e3)
                .put("catching_up", throughput.isCatchingUp());
    }
}
