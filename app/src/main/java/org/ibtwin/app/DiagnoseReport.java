package org.ibtwin.app;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.WARNING;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.health.internal.diagnosis.Cause;
import org.ibtwin.health.internal.diagnosis.Command;
import org.ibtwin.health.internal.diagnosis.Diagnosis;
import org.ibtwin.twin.internal.CableCosts;
import org.ibtwin.twin.internal.JobCosts;

/**
 * The causes, worst first, then what they rest on, then the verdict.
 *
 * @param all whether the text shows each cause, and each of its symptoms
 */
record DiagnoseReport(Diagnosis diagnosis, Map<Cause, CableCosts.Cost> costs, boolean all, Moments moments)
        implements Report {
    /** The share of its time below which a job is told of fresh routes. */
    private static final double WORTH_REROUTING = 0.98;

    /** So many of each code are shown whole, and so many are shown at all. */
    private static final int SHOWN_WHOLE = 3;

    private static final int SHOWN = 8;
    private static final String INDENT = "    ";

    /** Takes the fabric that the page shows, and the notices of reading the files. */
    FindingsAnswer.Part asPart(Fabric shown, List<Notice> notices) {
        return new FindingsAnswer.Part("diagnose", this, diagnosis.findingsIn(shown), notices);
    }

    @Override
    public boolean isBadNews() {
        return diagnosis.count(ERROR) > 0;
    }

    @Override
    public void writeText(Text text) {
        writeCauses(text);
        text.gap();
        diagnosis.acknowledged().forEach(known -> text.line(describe(known)));
        if (diagnosis.offPath() > 0) {
            text.line("Off these hosts' paths, and left out: " + Listing.count(diagnosis.offPath(), "finding") + ".");
        }
        text.gap().line("This rests on " + diagnosis.basis() + ".");
        if (!diagnosis.hints().isEmpty()) {
            text.line("To sharpen it, add");
            diagnosis.hints().forEach(hint -> text.line("  - " + hint));
        }
        text.gap().line(isBadNews() ? Style.BAD : Style.GOOD, FindingsReport.verdict(diagnosis::count));
    }

    private void writeCauses(Text text) {
        Map<String, Integer> seen = new HashMap<>();
        Map<String, Integer> said = new HashMap<>();
        List<Cause> hidden = new ArrayList<>();
        int rank = 0;
        for (Cause cause : diagnosis.causes()) {
            rank++;
            int ofItsCode = seen.merge(cause.code(), 1, Integer::sum);
            if (all || ofItsCode <= SHOWN_WHOLE || costs.containsKey(cause)) {
                writeHead(text, rank, cause);
                writeDetails(text, rank, cause, said);
            } else if (ofItsCode <= SHOWN) {
                writeHead(text, rank, cause);
            } else {
                hidden.add(cause);
            }
        }
        if (!hidden.isEmpty()) {
            text.gap().line("And " + tally(hidden) + ", which --all and --json show.");
        }
    }

    private static void writeHead(Text text, int rank, Cause cause) {
        String title = Text.format(
                "%d. %s %s: %s (%s confidence)",
                rank, cause.severity(), cause.code(), cause.summary(), cause.confidence());
        text.gap().line(FindingsReport.style(cause.severity()), title).line("  " + cause.where());
        cause.evidence().forEach(seen -> text.line(INDENT + "  " + seen));
    }

    /** Steps that an earlier cause has spelt out are not repeated. */
    private void writeDetails(Text text, int rank, Cause cause, Map<String, Integer> said) {
        List<String> symptoms = cause.symptoms();
        symptoms.stream()
                .limit(all ? symptoms.size() : SHOWN)
                .forEach(symptom -> text.line(INDENT + "  it explains " + symptom));
        if (!all && symptoms.size() > SHOWN) {
            text.line(INDENT + "  and " + (symptoms.size() - SHOWN) + " more");
        }
        Optional.ofNullable(costs.get(cause)).ifPresent(cost -> text.line("  Job:   " + describe(cost)));
        List<String> steps = new ArrayList<>();
        for (String step : cause.steps()) {
            Integer first = said.putIfAbsent(step, rank);
            steps.add(first == null ? step : "As for " + first + ".");
        }
        String label = "  To do: ";
        for (String step : new LinkedHashSet<>(steps)) {
            text.line(label + step);
            label = " ".repeat(label.length());
        }
        for (Command command : cause.commands()) {
            text.line(label + command.purpose() + ":").line(label + INDENT + command.line());
            if (!command.undo().isEmpty()) {
                text.line(label + INDENT + "# undo: " + command.undo());
            }
        }
    }

    private static String tally(List<Cause> causes) {
        Map<String, Long> byKind = causes.stream()
                .collect(Collectors.groupingBy(
                        cause -> cause.code() + " " + cause.severity(), LinkedHashMap::new, Collectors.counting()));
        return byKind.entrySet().stream()
                .map(kind -> Listing.count(kind.getValue(), kind.getKey()))
                .collect(Collectors.joining(", "));
    }

    private String describe(Diagnosis.Known known) {
        String note = known.acknowledgement().note();
        return "Acknowledged until " + moments.format(known.acknowledgement().until()) + ": "
                + known.cause().code() + " at " + known.cause().where() + (note.isEmpty() ? "" : " (" + note + ")");
    }

    private static String describe(CableCosts.Cost cost) {
        List<String> parts =
                new ArrayList<>(List.of(Quantities.formatPicoseconds(cost.soundPs()) + " on a sound cable"));
        cost.asItIs().ifPresent(slowdown -> parts.add("with this fault it " + effect(slowdown)));
        cost.disabled().ifPresent(slowdown -> parts.add("with the port disabled it " + effect(slowdown)));
        if (!cost.remark().isEmpty()) {
            parts.add(cost.remark());
        }
        cost.reroutedPs().stream()
                .filter(timePs -> timePs < WORTH_REROUTING * cost.soundPs())
                .forEach(timePs -> parts.add("with all cables mended and fresh routes it takes only "
                        + Quantities.formatPicoseconds(timePs)));
        return String.join("; ", parts);
    }

    private static String effect(double slowdown) {
        return slowdown == JobCosts.STOPS ? "fails" : Text.format("takes %.2f times as long", slowdown);
    }

    @Override
    public void writeJson(Json json) {
        json.put("errors", diagnosis.count(ERROR))
                .put("warnings", diagnosis.count(WARNING))
                .objects("findings", diagnosis.causes(), this::writeCause)
                .objects("acknowledged", diagnosis.acknowledged(), (item, known) -> {
                    writeCause(item, known.cause());
                    item.put("until", known.acknowledgement().until().toString())
                            .put("note", known.acknowledgement().note());
                })
                .put("findings_off_path", diagnosis.offPath())
                .put("basis", diagnosis.basis())
                .strings("hints", diagnosis.hints());
    }

    private void writeCause(Json json, Cause cause) {
        FindingsReport.writeFinding(json, cause.finding());
        json.put("confidence", cause.confidence().toString())
                .strings("symptoms", cause.symptoms())
                .objects(
                        "commands",
                        cause.commands(),
                        (item, command) -> item.put("purpose", command.purpose())
                                .put("command", command.line())
                                .put("undo", command.undo()));
        Optional.ofNullable(costs.get(cause)).ifPresent(cost -> json.object("job", item -> writeCost(item, cost)));
    }

    private static void writeCost(Json json, CableCosts.Cost cost) {
        json.put("sound_ns", cost.soundPs() / 1e3);
        cost.asItIs().ifPresent(slowdown -> json.put("slowdown", slowdown));
        cost.disabled().ifPresent(slowdown -> json.put("slowdown_if_disabled", slowdown));
        cost.reroutedPs().ifPresent(timePs -> json.put("rerouted_ns", timePs / 1e3));
        json.put("remark", cost.remark());
    }
}
