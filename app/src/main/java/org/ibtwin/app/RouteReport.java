package org.ibtwin.app;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.twin.internal.Assessment;
import org.ibtwin.twin.internal.OpenSmExport;
import org.ibtwin.twin.internal.RoutePlan;

/**
 * How good new tables are, and how to load them.
 *
 * @param written the files, if any were written
 */
record RouteReport(RoutePlan plan, Optional<OpenSmExport> written) implements Report {
    @Override
    public void writeText(Text text) {
        Fabric fabric = plan.result().routes().fabric();
        text.line(Text.format(
                "Routed %s and %s in %.3f s.",
                Listing.count(fabric.switches().size(), "switch", "switches"),
                Listing.count(fabric.hostPorts().size(), "host port"),
                routingSeconds()));
        SequencedMap<String, Assessment> columns = new LinkedHashMap<>();
        columns.put(plan.engine().toString(), plan.result());
        text.gap().table(ScoreViews.sideBySide(columns)).gap();
        ScoreViews.writeFaults(text, plan.result().verification());
        writeNextStep(text.gap());
    }

    @Override
    public void writeJson(Json json) {
        json.put("engine", plan.engine().toString()).put("routing_seconds", routingSeconds());
        ScoreViews.writeJson(json, plan.result());
        written.ifPresent(export -> {
            json.put("tables_file", export.tablesFile().toString())
                    .put("guid2lid_file", export.guid2lidFile().toString());
            if (plan.isSound()) {
                json.put("opensm_command", export.command());
            }
        });
    }

    @Override
    public boolean isBadNews() {
        return !plan.isSound();
    }

    private void writeNextStep(Text text) {
        if (written.isPresent()) {
            OpenSmExport export = written.get();
            text.line("Wrote " + export.tablesFile() + " and " + export.guid2lidFile() + ".");
            if (plan.isSound()) {
                text.line("To load them, run this in place of your OpenSM:").line("  " + export.command());
            } else {
                text.line("They are for comparison only. Do not load them.");
            }
        } else if (!plan.isSound()) {
            text.line("Nothing was written, and these tables should not be loaded.");
        } else if (plan.result().routes().virtualLanes() == 1) {
            text.line("Add -o DIR to write the tables for OpenSM.");
        } else {
            text.line("Routes on several lanes are for simulate and trace. OpenSM cannot load them.");
        }
    }

    private double routingSeconds() {
        return plan.routingTime().toNanos() / 1e9;
    }
}
