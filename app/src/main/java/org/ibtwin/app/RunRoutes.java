package org.ibtwin.app;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.TooManyRequestsResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.page.Task;
import org.ibtwin.app.internal.web.Replies;
import org.ibtwin.app.internal.web.Requests;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioDraft;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;

/** {@code /api/runs}: simulations that the page starts, watches and cancels. */
final class RunRoutes implements AutoCloseable {
    private static final int MOST_AT_ONCE = 2;
    private static final int MOST_KEPT = 8;

    private record Run(int id, String request, ScenarioDraft draft, Task<RunAnswer> task) {}

    private final Source served;
    private final Console console;
    private final List<Run> runs = new ArrayList<>();
    private int lastId;

    RunRoutes(Source served, Console console) {
        this.served = served;
        this.console = console;
    }

    void addTo(RoutesConfig routes) {
        routes.post("/api/runs", this::start);
        routes.get("/api/runs", this::list);
        routes.get("/api/runs/{id}", request -> show(request, named(request)));
        routes.delete("/api/runs/{id}", this::cancel);
        routes.get("/api/runs/{id}/frames", this::frames);
        routes.get(
                "/api/runs/{id}/scenario.yaml",
                request -> Replies.download(
                        request,
                        "scenario.yaml",
                        out -> out.write(named(request).draft.text())));
    }

    @Override
    public void close() {
        all().forEach(run -> run.task.cancel());
    }

    private void start(Context request) {
        String body = Requests.jsonBody(request);
        Run run = admit(body, served.draft().changedBy(body));
        run.task.awaitRefusal().ifPresent(refusal -> {
            forget(run);
            throw refusal;
        });
        forgetOldest();
        show(request.status(HttpStatus.ACCEPTED).header(Header.LOCATION, "/api/runs/" + run.id), run);
    }

    private synchronized Run admit(String request, ScenarioDraft draft) {
        if (runs.stream().filter(run -> run.task.isBusy()).count() >= MOST_AT_ONCE) {
            throw new TooManyRequestsResponse(MOST_AT_ONCE + " runs are under way; wait for one, or cancel it");
        }
        Run run =
                new Run(++lastId, request, draft, new Task<>(routing -> prepare(draft, routing), console::stackTrace));
        runs.add(run);
        run.task.start();
        return run;
    }

    private Function<DoubleConsumer, RunAnswer> prepare(ScenarioDraft draft, DoubleConsumer routing) {
        ScenarioFile file = draft.finish(routing);
        return progress -> RunAnswer.of(served.file().fabric(), file, progress);
    }

    private void list(Context request) {
        Replies.json(
                request, json -> json.objects("runs", all(), (item, run) -> writeHead(item, run, run.task.status())));
    }

    private void cancel(Context request) {
        Run run = named(request);
        run.task.cancel();
        show(request, run);
    }

    private void frames(Context request) {
        Task.Status<RunAnswer> status = named(request).task.status();
        RunAnswer answer = status.result()
                .orElseThrow(
                        () -> new NotFoundResponse("only a run that is done has frames; this is " + status.state()));
        Replies.json(request, answer::writeFrames);
    }

    private static void show(Context request, Run run) {
        Task.Status<RunAnswer> status = run.task.status();
        Replies.json(request, json -> {
            writeHead(json, run, status);
            status.result().ifPresent(answer -> answer.writeJson(json));
        });
    }

    private static void writeHead(Json json, Run run, Task.Status<RunAnswer> status) {
        RunAnswer.writeStatus(json, run.id, status);
        json.put("request", run.request);
    }

    private Run named(Context request) {
        String id = request.pathParam("id");
        return all().stream()
                .filter(run -> id.equals(Integer.toString(run.id)))
                .findFirst()
                .orElseThrow(() -> new NotFoundResponse(
                        "there is no run " + id + "; only the last " + MOST_KEPT + " are kept, so start it again"));
    }

    private synchronized List<Run> all() {
        return List.copyOf(runs);
    }

    private synchronized void forgetOldest() {
        if (runs.size() > MOST_KEPT) {
            runs.stream().filter(run -> !run.task.isBusy()).findFirst().ifPresent(runs::remove);
        }
    }

    private synchronized void forget(Run run) {
        runs.remove(run);
    }
}
