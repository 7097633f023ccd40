package org.ibtwin.app;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.health.internal.history.Acknowledgement;
import org.ibtwin.health.internal.history.Entry;

/**
 * What a history holds.
 *
 * @param shown how many of the last snapshots the text lists, beside the baseline
 * @param names fabrics by which to call the places of acknowledgements
 */
record HistoryReport(
        Path file,
        List<Entry> entries,
        int shown,
        List<Acknowledgement> acknowledgements,
        List<Fabric> names,
        Moments moments)
        implements Report {
    @Override
    public void writeText(Text text) {
        text.line(file + " has " + Listing.count(entries.size(), "snapshot") + ".");
        if (!entries.isEmpty()) {
            List<Entry> listed = IntStream.range(0, entries.size())
                    .filter(i -> i >= entries.size() - shown || entries.get(i).isBaseline())
                    .mapToObj(entries::get)
                    .toList();
            text.gap().table(table(listed, moments));
            if (listed.size() < entries.size()) {
                text.line("--all lists the earlier ones too.");
            }
            if (entries.stream().noneMatch(Entry::isBaseline)) {
                text.gap()
                        .line("None is the baseline. When the fabric is well, run 'ibtwin history --baseline latest'.");
            }
        }
        if (!acknowledgements.isEmpty()) {
            Table known = Table.withHeader("Acknowledged", "At", "Until", "Note");
            acknowledgements.forEach(
                    each -> known.row(each.code(), where(each), moments.format(each.until()), each.note()));
            text.gap().table(known);
        }
    }

    @Override
    public void writeJson(Json json) {
        json.put("history", file.toString())
                .objects("snapshots", entries, HistoryReport::writeEntry)
                .objects(
                        "acknowledgements",
                        acknowledgements,
                        (item, each) -> item.put("code", each.code())
                                .put("where", where(each))
                                .put("until", each.until().toString())
                                .put("note", each.note()));
    }

    static Table table(List<Entry> entries, Moments moments) {
        Table table = Table.withHeader("Snapshot", "Time", "Tool", "Holds", "Source");
        entries.forEach(entry ->
                table.row(entry.id(), moments.format(entry.time()), entry.tool(), holdings(entry), entry.source()));
        return table;
    }

    static void writeEntry(Json json, Entry entry) {
        json.put("id", entry.id())
                .put("time", entry.time().toString())
                .put("tool", entry.tool())
                .put("source", entry.source())
                .put("has_fabric", entry.hasFabric())
                .put("has_tables", entry.hasTables())
                .put("ports", entry.ports())
                .put("silent_ports", entry.silentPorts())
                .put("is_baseline", entry.isBaseline());
    }

    static String holdings(Entry entry) {
        String parts = Stream.of(
                        entry.hasFabric() ? "cabling" : "",
                        entry.hasTables() ? "tables" : "",
                        entry.ports() > 0 ? Listing.count(entry.ports(), "port") : "",
                        entry.silentPorts() > 0 ? entry.silentPorts() + " silent" : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        return (parts.isEmpty() ? "readings" : parts) + (entry.isBaseline() ? " (baseline)" : "");
    }

    private String where(Acknowledgement known) {
        if (known.nodeGuid() == 0) {
            return "anywhere";
        }
        String node = names.stream()
                .flatMap(fabric -> fabric.nodes().stream())
                .filter(each -> each.guid() == known.nodeGuid())
                .map(Node::name)
                .findFirst()
                .orElse(Guids.format(known.nodeGuid()));
        return known.port().isPresent() ? node + ":" + known.port().getAsInt() : node;
    }
}
