package org.ibtwin.app;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ibtwin.app.internal.page.Changes;
import org.ibtwin.app.internal.page.LinkPast;
import org.ibtwin.app.internal.web.Replies;
import org.ibtwin.app.internal.web.Requests;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.health.internal.history.History;

/** {@code /api/history}. Each request reads the file afresh, since {@code collect} may be adding to it. */
record HistoryRoutes(Optional<History> served, Fabric shown) {
    void addTo(RoutesConfig routes) {
        routes.get("/api/history", this::snapshots);
        routes.get("/api/history/links/{index}", this::link);
        routes.get("/api/history/changes", this::changes);
    }

    private void snapshots(Context request) {
        List<Entry> entries = served.map(History::entries).orElse(List.of());
        Replies.json(request, json -> json.objects("snapshots", entries, HistoryReport::writeEntry));
    }

    private void link(Context request) {
        Link link = Requests.indexed(request, "link", shown.links());
        Replies.json(request, new LinkPast(history(), shown, link)::writeJson);
    }

    private void changes(Context request) {
        Requests.allowOnly(request, List.of("from", "to"));
        Instant from = timeOf(Requests.required(request, "from"));
        Instant to = timeOf(Requests.required(request, "to"));
        if (from.isAfter(to)) {
            throw new InputException("the first snapshot is later than the second; swap them");
        }
        Replies.json(request, new Changes(history(), shown, from, to)::writeJson);
    }

    private Instant timeOf(String id) {
        return history().entries().stream()
                .filter(entry -> id.equals(Long.toString(entry.id())))
                .findFirst()
                .map(Entry::time)
                .orElseThrow(() -> new NotFoundResponse("there is no snapshot " + id + "; /api/history lists them"));
    }

    private History history() {
        return served.orElseThrow(() -> new NotFoundResponse("no history is served; give 'ibtwin serve' its file"));
    }
}
