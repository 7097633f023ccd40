package org.ibtwin.app;

import java.nio.file.Path;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.twin.internal.sm.CollectRun;

/** One reading of a subnet, as it was stored. */
record CollectReport(Path file, Entry entry, Snapshot snapshot, CollectRun.Sweep sweep) implements Report {
    @Override
    public void writeText(Text text) {
        text.line("Added snapshot " + entry.id() + (entry.isBaseline() ? ", the baseline," : "") + " to " + file + ": "
                + summary() + ".");
    }

    @Override
    public void writeJson(Json json) {
        json.put("history", file.toString())
                .object("snapshot", members -> HistoryReport.writeEntry(members, entry))
                .put("switches", fabric().switches().size())
                .put("adapters", fabric().nodes(NodeKind.ADAPTER).size())
                .put("links", fabric().links().size())
                .put("counted_ports", countedPorts())
                .put("mads", sweep.mads())
                .put("sweep_seconds", seconds());
    }

    String summary() {
        return Text.format(
                "%s, %s and the counters of %,d of %s, with %s in %.1f s",
                Listing.count(fabric().switches().size(), "switch", "switches"),
                Listing.count(fabric().links().size(), "link"),
                countedPorts(),
                Listing.count(entry.ports(), "port"),
                Listing.count(sweep.mads(), "MAD"),
                seconds());
    }

    private Fabric fabric() {
        return snapshot.fabric().orElseThrow();
    }

    private long countedPorts() {
        return snapshot.ports().stream()
                .filter(port -> !port.counters().isEmpty())
                .count();
    }

    private double seconds() {
        return sweep.duration().toMillis() / 1e3;
    }
}
