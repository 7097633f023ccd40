package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;
import static org.ibtwin.fabric.internal.Quantities.formatBytes;
import static org.ibtwin.fabric.internal.Quantities.formatNumber;
import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.Deadlock;
import org.ibtwin.sim.InterruptLoad;
import org.ibtwin.sim.Latencies;
import org.ibtwin.sim.Sender;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.Measure;

/** What every command that runs a job shows of it. */
final class JobViews {
    private JobViews() {}

    static void addMeasures(Table table, JobResult job) {
        for (Measure measure : job.measures()) {
            table.row(
                    label(measure),
                    switch (measure.unit()) {
                        case NS -> formatPicoseconds(Math.round(measure.value() * 1e3));
                        case GBPS -> formatNumber(measure.value()) + " Gb/s";
                        case PER_SECOND ->
                            Text.format(measure.value() < 100 ? "%.3g a second" : "%,.0f a second", measure.value());
                    });
        }
    }

    static String label(Measure measure) {
        return measure.name().substring(0, 1).toUpperCase(Locale.ROOT)
                + measure.name().substring(1);
    }

    /** Takes the place of what each rank sends, which for a client that reads is only its commands. */
    static Optional<Measure> ownThroughput(JobResult job) {
        return job.measures().stream()
                .filter(measure -> measure.unit() == Measure.Unit.GBPS)
                .findFirst();
    }

    /** Adds the rows that tell how it went. */
    static Table withOutcome(Table table, JobResult job) {
        SimulationResult run = job.simulation();
        if (job.isComplete()) {
            table.row("Completion time", formatPicoseconds(job.completionPs()));
            addMeasures(table, job);
            job.busGbps().ifPresent(gbps -> table.row("Bus bandwidth", bothUnits(gbps)));
            job.algorithmGbps().ifPresent(gbps -> table.row("Algorithm bandwidth", bothUnits(gbps)));
            run.senders().stream()
                    .min((a, b) -> Double.compare(a.gbps(), b.gbps()))
                    .filter(_ -> ownThroughput(job).isEmpty())
                    .ifPresent(slowest -> table.row(
                            "Throughput per rank",
                            Text.format(
                                    "%s Gb/s on average; the least is %s, from %s",
                                    formatNumber(run.meanHostGbps()), formatNumber(slowest.gbps()), slowest.port())));
        }
        run.interrupts().ifPresent(load -> table.row("Interrupts", describe(load)));
        if (run.congestionNotifications() > 0) {
            table.row("Congestion control", count(run.congestionNotifications(), "BECN"));
        }
        if (run.reorderedPackets() > 0) {
            table.row("Out of order", count(run.reorderedPackets(), "packet"));
        }
        if (run.retransmittedPackets() > 0) {
            table.row("Sent again", count(run.retransmittedPackets(), "packet"));
        }
        String inPackets =
                formatBytes(run.deliveredBytes() - run.hostLinkBytes()) + " in " + count(run.dataPackets(), "packet");
        return table.row(
                "Delivered",
                run.hostLinkMessages() == 0
                        ? inPackets
                        : inPackets + ", and " + formatBytes(run.hostLinkBytes()) + " within hosts");
    }

    static Table latencies(JobResult job) {
        SimulationResult run = job.simulation();
        Table table = Table.withHeader("Latency", ">min", ">p50", ">p90", ">p99", ">p99.9", ">max");
        if (run.messageLatency().maxPs() > 0) {
            latencyRow(table, "Message", run.messageLatency());
        }
        return run.packetLatency().maxPs() > 0 ? latencyRow(table, "Packet", run.packetLatency()) : table;
    }

    static void writeDeadlock(Text text, Deadlock deadlock) {
        text.line("Deadlock on virtual lane " + deadlock.virtualLane()
                + ". Each of these links waits for the next, and the last for the first:");
        deadlock.cycle().forEach(port -> text.line("  " + port + " -> " + port.peer()));
        text.line("The routes of --routing auto have no such credit loop.");
    }

    static void writeAssumptions(Text text, JobResult job) {
        writeAssumptions(text, job.simulation().assumptions());
    }

    static void writeAssumptions(Text text, List<Assumption> assumptions) {
        if (!assumptions.isEmpty()) {
            Table assumed = Table.withHeader("Assumed", "", "");
            assumptions.forEach(each -> assumed.row("--" + each.setting(), each.value(), each.source()));
            text.gap().table(assumed);
        }
    }

    static void writeAssumptions(Json json, List<Assumption> assumptions) {
        json.objects(
                "assumptions",
                assumptions,
                (item, each) -> item.put("setting", each.setting())
                        .put("value", each.value())
                        .put("source", each.source())
                        .items(each.items()));
    }

    static void writeJson(Json json, JobResult job) {
        SimulationResult run = job.simulation();
        DoubleSummaryStatistics gbps =
                run.senders().stream().mapToDouble(Sender::gbps).summaryStatistics();
        json.put("workload", job.description())
                .put("engine", run.engine().toString())
                .put("ranks", job.rankPorts().size())
                .put("hosts", job.hosts())
                .put("completion_ns", job.completionPs() / 1e3)
                .put("delivered_bytes", run.deliveredBytes())
                .put("host_link_bytes", run.hostLinkBytes())
                .put("data_packets", run.dataPackets())
                .put("reordered_packets", run.reorderedPackets())
                .put("congestion_notifications", run.congestionNotifications())
                .put("retransmitted_packets", run.retransmittedPackets())
                .put("messages", run.messages())
                .put("failed_messages", run.failedMessages())
                .put("discarded_packets", run.discardedPackets())
                .put("mean_host_gbps", run.meanHostGbps())
                .put("min_host_gbps", gbps.getMin())
                .put("max_host_gbps", gbps.getMax());
        job.algorithmGbps().ifPresent(value -> json.put("algorithm_bandwidth_gbps", value));
        job.busGbps().ifPresent(value -> json.put("bus_bandwidth_gbps", value));
        job.measures().forEach(measure -> json.put(key(measure), measure.value()));
        run.interrupts()
                .ifPresent(load -> json.object(
                        "interrupts",
                        item -> writeJson(item.put("port", load.port().toString()), load)));
        run.deadlock()
                .ifPresent(deadlock -> json.object(
                        "deadlock",
                        item -> item.put("virtual_lane", deadlock.virtualLane()).strings("cycle", deadlock.cycle())));
        json.object("message_latency", item -> latencyJson(item, run.messageLatency()));
        if (run.engine() == SimulationEngine.PACKET) {
            json.object("packet_latency", item -> latencyJson(item, run.packetLatency()));
        }
        writeAssumptions(json, run.assumptions());
    }

    static void writeJson(Json json, InterruptLoad load) {
        json.put("completions_per_interrupt", load.completionsPerInterrupt())
                .put("cpu_percent", 100 * load.cpuShare())
                .put("uncoalesced_cpu_percent", 100 * load.uncoalescedCpuShare());
    }

    private static String describe(InterruptLoad load) {
        return Text.format(
                "%.1f%% of a core at most, at %s; %.1f%% without coalescing",
                100 * load.cpuShare(), load.port(), 100 * load.uncoalescedCpuShare());
    }

    private static Table latencyRow(Table table, String what, Latencies latencies) {
        return table.row(
                what,
                formatPicoseconds(latencies.minPs()),
                formatPicoseconds(latencies.p50Ps()),
                formatPicoseconds(latencies.p90Ps()),
                formatPicoseconds(latencies.p99Ps()),
                formatPicoseconds(latencies.p999Ps()),
                formatPicoseconds(latencies.maxPs()));
    }

    /** nccl-tests prints bytes where networks count bits. */
    private static String bothUnits(double gbps) {
        return formatNumber(gbps / 8) + " GB/s (" + formatNumber(gbps) + " Gb/s)";
    }

    private static String key(Measure measure) {
        return measure.name().replace(' ', '_') + "_" + measure.unit().name().toLowerCase(Locale.ROOT);
    }

    private static void latencyJson(Json json, Latencies latencies) {
        json.put("min_ns", latencies.minPs() / 1e3)
                .put("p50_ns", latencies.p50Ps() / 1e3)
                .put("p90_ns", latencies.p90Ps() / 1e3)
                .put("p99_ns", latencies.p99Ps() / 1e3)
                .put("p999_ns", latencies.p999Ps() / 1e3)
                .put("max_ns", latencies.maxPs() / 1e3);
    }
}
