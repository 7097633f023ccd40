package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.function.ToLongFunction;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.Sender;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;

final class SimulateReport implements Report {
    private final RoutedFabric routed;
    private final JobResult job;
    private final SimulationResult run;
    private final RankViews ranks;
    private final LinkViews links;

    SimulateReport(RoutedFabric routed, JobResult job, SimulationSettings settings, boolean withCounters) {
        this.routed = routed;
        this.job = job;
        this.run = job.simulation();
        this.ranks = new RankViews(routed.fabric(), job);
        // Packets that were sent again can keep a link busy long after the last delivery.
        boolean asShare = job.isComplete() && run.retransmittedPackets() == 0;
        this.links = new LinkViews(run, settings.linkLayer(), asShare ? job.completionPs() : 0, withCounters);
    }

    @Override
    public boolean isBadNews() {
        return !job.isComplete();
    }

    @Override
    public void writeText(Text text) {
        text.table(setUp()).gap();
        if (!job.isComplete()) {
            writeFailure(text);
        }
        text.table(JobViews.withOutcome(Table.plain(), job));
        if (run.dataPackets() > 0) {
            text.gap().table(JobViews.latencies(job));
        }
        links.writeText(text);
        CongestionViews.writeText(text, run.congestionTrees());
        JobViews.writeAssumptions(text, job);
    }

    @Override
    public void writeJson(Json json) {
        JobViews.writeJson(json, job);
        ranks.writeJson(json);
        routed.engine().ifPresent(engine -> json.put("routing", engine.toString()));
        links.writeJson(json);
        CongestionViews.writeJson(json, run.congestionTrees());
        json.objects("senders", run.senders(), SimulateReport::senderJson);
    }

    private Table setUp() {
        return ranks.addRows(Table.plain().row("Workload", job.description()))
                .row(
                        "Routes",
                        routed.engine()
                                .map(engine -> "computed by " + engine + "; give --tables to use the fabric's own")
                                .orElse("as the given tables have them"));
    }

    private void writeFailure(Text text) {
        text.line(
                Style.BAD,
                Text.format(
                        "The job does not complete: %,d of the %,d messages posted so far fail.",
                        run.failedMessages(), run.messages()));
        if (run.discardedPackets() > 0) {
            writeLosses(text);
        } else if (run.reorderedPackets() > 0 && run.deadlock().isEmpty()) {
            text.line("No packet was lost, but NAKs for packets out of order, or late ACKs, used up the retries;"
                    + " raise --retry-count or --ack-timeout.");
        } else if (run.deadlock().isEmpty()) {
            text.line("No packet was lost, but ACKs came too late; raise --ack-timeout or --retry-count.");
        }
        run.deadlock().ifPresent(deadlock -> JobViews.writeDeadlock(text, deadlock));
        text.gap();
    }

    private void writeLosses(Text text) {
        long damaged = sum(port -> port.counter(PortCounter.RCV_ERRORS));
        long unrouted = sum(PortTraffic::rejectedPackets);
        long others = run.discardedPackets() - damaged - unrouted;
        if (damaged > 0) {
            text.line("Bit errors damaged " + count(damaged, "packet") + ".");
        }
        if (unrouted > 0) {
            text.line(count(unrouted, "packet")
                    + " found no way to their destination; 'ibtwin check --tables' tells why.");
        }
        if (others > 0) {
            text.line("Ports dropped " + count(others, "packet")
                    + ", for a dead link, a full queue, a long wait, or want of a lane or a key;"
                    + " --counters shows where.");
        }
    }

    private long sum(ToLongFunction<PortTraffic> figure) {
        return run.ports().stream().mapToLong(figure).sum();
    }

    private static void senderJson(Json json, Sender sender) {
        json.put("rank", sender.rank())
                .put("port", sender.port().toString())
                .put("delivered_bytes", sender.deliveredBytes())
                .put("throughput_gbps", sender.gbps());
    }
}
