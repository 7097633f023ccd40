package org.ibtwin.app;

import java.util.List;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.page.LinkMeasure;
import org.ibtwin.app.internal.page.LinkValues;
import org.ibtwin.app.internal.page.Overview;
import org.ibtwin.app.internal.page.Witness;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Notice;

/** What is wrong with a fabric, and where on the map. */
record FindingsAnswer(Fabric shown, List<Part> parts) {
    static final String ROUTE = "/api/findings";

    /** The record of one command, under its name. */
    record Part(String command, Report report, List<Finding> findings, List<Notice> notices) {}

    void writeJson(Json json) {
        for (Part part : parts) {
            json.object(part.command, members -> {
                part.report.writeRecord(members, part.notices);
                Witness.writeAll(
                        members,
                        part.findings.stream()
                                .map(finding -> Witness.of(shown, finding.ports()))
                                .toList());
            });
        }
    }

    LinkValues health() {
        return LinkValues.health(
                shown, parts.stream().flatMap(part -> part.findings.stream()).toList());
    }

    /** Writes, by route, what a report needs to draw the findings on the map. */
    void writeAsAnswers(Json answers, String title) {
        List<LinkMeasure> measures = List.of(LinkMeasure.SPEED, LinkMeasure.HEALTH);
        answers.object(Overview.ROUTE, new Overview(title, "fabric", shown, measures, false, List.of())::writeJson)
                .object(ROUTE, this::writeJson)
                .object(LinkMeasure.SPEED.route(), LinkValues.speed(shown)::writeJson)
                .object(LinkMeasure.HEALTH.route(), health()::writeJson);
    }
}
