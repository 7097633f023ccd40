package org.ibtwin.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.health.internal.history.History;

/** What an import has added to a history, and what was there before. */
record ImportReport(Path file, List<History.Added> snapshots, Optional<Entry> baseline, Moments moments)
        implements Report {
    @Override
    public void writeText(Text text) {
        List<Entry> added = entries(true);
        List<Entry> known = entries(false);
        text.line("Added " + Listing.count(added.size(), "snapshot") + " to " + file + ".");
        if (!added.isEmpty()) {
            text.gap().table(HistoryReport.table(added, moments));
        }
        if (!known.isEmpty()) {
            text.gap()
                    .line("The same content was there already. If it is a new reading, give its --time.")
                    .table(HistoryReport.table(known, moments));
        }
        baseline.ifPresent(entry -> text.gap().line("The baseline is now the fabric at snapshot " + entry.id() + "."));
    }

    @Override
    public void writeJson(Json json) {
        json.put("history", file.toString())
                .objects("added", entries(true), HistoryReport::writeEntry)
                .objects("already_there", entries(false), HistoryReport::writeEntry);
    }

    private List<Entry> entries(boolean areNew) {
        return snapshots.stream()
                .filter(snapshot -> snapshot.isNew() == areNew)
                .map(History.Added::entry)
                .map(entry ->
                        baseline.filter(marked -> marked.id() == entry.id()).orElse(entry))
                .toList();
    }
}
