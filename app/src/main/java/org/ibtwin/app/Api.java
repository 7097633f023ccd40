package org.ibtwin.app;

import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.metrics.Metrics;
import org.ibtwin.app.internal.page.Lazy;
import org.ibtwin.app.internal.page.LinkMeasure;
import org.ibtwin.app.internal.page.LinkValues;
import org.ibtwin.app.internal.page.Overview;
import org.ibtwin.app.internal.web.Replies;
import org.ibtwin.app.internal.web.Requests;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.IbnetdiscoverWriter;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import org.ibtwin.twin.internal.scenario.FaultKind;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioDraft;

/** The page, and the routes that docs/api.md describes. */
final class Api implements AutoCloseable {
    private final Exhibit exhibit;
    private final RunRoutes runs;
    private final DesignRoutes designs = new DesignRoutes();
    private final Lazy<String> overview;

    Api(Exhibit exhibit, Console console) {
        this.exhibit = exhibit;
        runs = new RunRoutes(exhibit.source(), console);
        overview = new Lazy<>(() -> Json.compact(exhibit.overview()::writeJson));
        Thread.ofPlatform().daemon().start(() -> prepare(console));
    }

    void addTo(JavalinConfig config) {
        config.staticFiles.add("/web");
        config.staticFiles.enableWebjars();
        RoutesConfig routes = config.routes;
        routes.get(Overview.ROUTE, request -> Replies.json(request, overview.get()));
        routes.get("/api/fabric.txt", this::fabricFile);
        routes.get("/api/links/{measure}", this::links);
        routes.get("/api/nodes/{index}", this::node);
        routes.get(FindingsAnswer.ROUTE, request -> Replies.json(request, exhibit.findings()::writeJson));
        routes.get("/api/path", this::path);
        routes.get("/api/choices", request -> Replies.json(request, this::writeChoices));
        Metrics.mount(config, exhibit::metrics);
        runs.addTo(routes);
        designs.addTo(routes);
        new HistoryRoutes(exhibit.source().history(), exhibit.fabric()).addTo(routes);
    }

    @Override
    public void close() {
        runs.close();
    }

    /** Lays out the map while the server starts. A scenario's mistakes show only once it is routed, so that is next. */
    private void prepare(Console console) {
        overview.get();
        try {
            if (!exhibit.source().draft().workloadNames().isEmpty()) {
                exhibit.route();
            }
        } catch (InputException e) {
            console.error(String.valueOf(e.getMessage()));
        }
    }

    private void fabricFile(Context request) throws IOException {
        Replies.download(request, "fabric.txt", out -> IbnetdiscoverWriter.write(exhibit.fabric(), out));
    }

    private void links(Context request) {
        String name = request.pathParam("measure");
        LinkValues values = Stream.of(LinkMeasure.values())
                .filter(measure -> measure.toString().equals(name))
                .findFirst()
                .flatMap(exhibit::linkValues)
                .orElseThrow(() -> new NotFoundResponse("there are no values of '" + name + "' here; ask for one of "
                        + exhibit.overview().measures()));
        Replies.json(request, values::writeJson);
    }

    private void node(Context request) {
        Node node = Requests.indexed(request, "node", exhibit.fabric().nodes());
        Replies.json(request, json -> exhibit.writeNode(json, node));
    }

    private void path(Context request) {
        Requests.allowOnly(request, List.of("from", "to", "size"));
        String from = Requests.required(request, "from");
        String to = Requests.required(request, "to");
        long bytes =
                Requests.optional(request, "size").map(Quantities::parseBytes).orElse(TraceCommand.USUAL_BYTES);
        Replies.json(request, json -> exhibit.writePath(json, from, to, bytes));
    }

    private void writeChoices(Json json) {
        json.strings("workloads", List.of(WorkloadChooser.NAMES.split(", ")))
                .strings("routing_engines", List.of(RoutingEngine.values()))
                .objects(
                        "faults",
                        FaultKind.ALL,
                        (item, kind) -> item.put("name", kind.name()).put("usage", kind.usage()));
        ScenarioDraft draft = exhibit.source().draft();
        if (!draft.workloadNames().isEmpty()) {
            json.object(
                    "scenario",
                    keys -> keys.strings("workloads", draft.workloadNames()).strings("faults", draft.faults()));
        }
        designs.writeChoices(json, exhibit.source().design());
    }
}
