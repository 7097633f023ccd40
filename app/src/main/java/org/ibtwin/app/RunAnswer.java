package org.ibtwin.app;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.page.Overview;
import org.ibtwin.app.internal.page.Recording;
import org.ibtwin.app.internal.page.Task;
import org.ibtwin.app.internal.page.Task.Status;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;

/**
 * A finished run, as the page and a report show it.
 *
 * @param shown the fabric whose indexes the map has
 * @param notices those of reading the scenario
 * @param before the same run without its faults
 */
record RunAnswer(Fabric shown, String title, List<Notice> notices, Optional<Recording> before, Recording after) {
    static RunAnswer of(Fabric shown, ScenarioFile file, DoubleConsumer progress) {
        Scenario asked = file.scenario();
        double share = asked.faults().isEmpty() ? 1 : 0.5;
        Recording after = Recording.of(asked, done -> progress.accept(share * done));
        Optional<Recording> before = Optional.of(asked)
                .filter(scenario -> !scenario.faults().isEmpty())
                .map(scenario -> scenario.withFaults(List.of()).withExpectations(List.of()))
                .map(sound -> Recording.of(sound, done -> progress.accept(share * (1 + done))));
        return new RunAnswer(shown, file.title(), file.notices(), before, after);
    }

    static void writeStatus(Json json, int id, Status<?> status) {
        json.put("id", id).put("state", status.state().toString()).put("progress", status.progress());
        if (!status.error().isEmpty()) {
            json.put("error", status.error());
        }
    }

    /** Writes, by route, what a server would answer for this as its first run. */
    void writeAsAnswers(Json answers) {
        answers.object(Overview.ROUTE, Overview.of(title, shown)::writeJson)
                .object("/api/runs/1", json -> {
                    writeStatus(json, 1, new Status<>(Task.State.DONE, 1, Optional.of(this), ""));
                    writeJson(json);
                })
                .object("/api/runs/1/frames", this::writeFrames);
    }

    void writeJson(Json json) {
        after.writeFaults(json, shown);
        before.ifPresent(sound -> json.object("before", side -> writeSide(side, sound)));
        json.object("after", side -> writeSide(side, after));
    }

    void writeFrames(Json json) {
        before.ifPresent(sound -> sound.writeFrames(json, "before", shown));
        after.writeFrames(json, "after", shown);
    }

    private void writeSide(Json json, Recording run) {
        new ScenarioReport(title, run.scenario(), run.outcome(), false).writeJson(json);
        json.notices(Stream.concat(notices.stream(), run.outcome().notices().stream())
                .toList());
        run.writeCharts(json);
    }
}
