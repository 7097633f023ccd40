package org.ibtwin.app;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.routing.repair.Repair;
import org.ibtwin.routing.verify.CreditLoop;
import org.ibtwin.twin.internal.Assessment;
import org.ibtwin.twin.internal.OpenSmExport;
import org.ibtwin.twin.internal.RoutePlan;
import org.ibtwin.twin.internal.RoutePlan.Update;

/**
 * How good new tables are, and how to load them.
 *
 * @param written the files, if any were written
 */
record RouteReport(RoutePlan plan, MulticastReport trees, Optional<OpenSmExport> written) implements Report {
    private static final double LEAST_GAIN_SHOWN = 0.001;

    @Override
    public void writeText(Text text) {
        Fabric fabric = plan.result().routes().fabric();
        text.line(Text.format(
                "%s %s and %s in %.3f s.",
                plan.update().isPresent() ? "Went over the tables of" : "Routed",
                Listing.count(fabric.switches().size(), "switch", "switches"),
                Listing.count(fabric.hostPorts().size(), "host port"),
                routingSeconds()));
        text.gap().table(ScoreViews.sideBySide(columns())).gap();
        plan.update().ifPresent(update -> writeUpdate(text, update));
        if (isBadNews()) {
            ScoreViews.writeFaults(text, plan.result().verification());
        }
        trees.writeText(text);
        writeNextStep(text.gap());
    }

    @Override
    public void writeJson(Json json) {
        json.put("engine", plan.maker()).put("routing_seconds", routingSeconds());
        ScoreViews.writeJson(json, plan.result());
        plan.update().ifPresent(update -> writeUpdate(json, update));
        trees.writeJson(json);
        written.ifPresent(export -> {
            json.put("tables_file", export.tablesFile().toString())
                    .put("guid2lid_file", export.guid2lidFile().toString());
            if (plan.isFitToLoad()) {
                json.put("opensm_command", export.command());
            }
        });
    }

    @Override
    public boolean isBadNews() {
        return !plan.isFitToLoad();
    }

    private SequencedMap<String, Assessment> columns() {
        SequencedMap<String, Assessment> columns = new LinkedHashMap<>();
        plan.update()
                .ifPresentOrElse(
                        update -> {
                            columns.put("old", update.old());
                            columns.put("repaired", plan.result());
                            columns.put("fresh " + plan.engine(), update.fresh());
                        },
                        () -> columns.put(plan.maker(), plan.result()));
        return columns;
    }

    private void writeUpdate(Text text, Update update) {
        if (update.repair().changedEntries() == 0) {
            text.line("The old tables need no repair.");
        } else {
            writeRepair(text, update);
        }
        if (!update.fresh().verification().creditLoops().isEmpty()) {
            return;
        }
        double gain = update.fresh().gainOver(plan.result());
        text.line(
                gain >= LEAST_GAIN_SHOWN
                        ? Text.format("Fresh tables carry %.1f%% more. To get those, leave out --from.", 100 * gain)
                        : "Fresh tables, which you get without --from, carry no more.");
    }

    private void writeRepair(Text text, Update update) {
        Repair repair = update.repair();
        text.line("The repair changes " + Listing.count(repair.changedEntries(), "entry", "entries") + effect(update)
                + ".");
        repair.updateCreditLoop()
                .ifPresentOrElse(
                        loop -> writeUpdateLoop(text, loop),
                        () -> text.line(Style.GOOD, "The update is free of credit loops, in any order."));
    }

    /** Tables that lose packets leave more room for the rest, so their bandwidth is no measure. */
    private String effect(Update update) {
        long lostPairs = update.old().verification().unreachable().hostPairs();
        return lostPairs > 0
                ? ", and joins " + Listing.count(lostPairs, "host pair") + " again"
                : ", and the Gb/s per port by " + Text.change(plan.result().gainOver(update.old()));
    }

    private static void writeUpdateLoop(Text text, CreditLoop loop) {
        if (loop.amongHosts()) {
            ScoreViews.writeLoop(
                    text, "A mix of old and new entries can deadlock here, so update a quiet fabric:", loop);
        } else {
            text.line(Style.GOOD, "Traffic between hosts cannot deadlock during the update, in any order.");
            ScoreViews.writeLoop(text, "Heavy traffic to or from switches, as with SHARP, could do so here:", loop);
        }
    }

    private void writeUpdate(Json json, Update update) {
        json.put("changed_entries", update.repair().changedEntries())
                .put("broken_entries", update.repair().brokenEntries())
                .put("update_is_loop_free", update.repair().updateCreditLoop().isEmpty())
                .put(
                        "update_is_loop_free_among_hosts",
                        update.repair()
                                .updateCreditLoop()
                                .filter(CreditLoop::amongHosts)
                                .isEmpty())
                .put("gain_percent", 100 * plan.result().gainOver(update.old()))
                .object("old", item -> ScoreViews.writeJson(item, update.old()))
                .object("fresh", item -> {
                    item.put("engine", plan.engine().toString())
                            .put("gain_percent", 100 * update.fresh().gainOver(update.old()));
                    ScoreViews.writeJson(item, update.fresh());
                });
    }

    private void writeNextStep(Text text) {
        if (written.isPresent()) {
            OpenSmExport export = written.get();
            String which = plan.update().isPresent() ? "the repaired tables" : "the tables";
            text.line("Wrote " + which + " to " + export.tablesFile() + ", and the LIDs to " + export.guid2lidFile()
                    + ".");
            if (plan.isFitToLoad()) {
                text.line("To load them, run this in place of your OpenSM:").line("  " + export.command());
            } else {
                text.line("They are for comparison only. Do not load them.");
            }
        } else if (!plan.isFitToLoad()) {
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
