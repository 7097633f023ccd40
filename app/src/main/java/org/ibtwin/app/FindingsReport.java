package org.ibtwin.app;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.INFO;
import static org.ibtwin.fabric.Severity.WARNING;
import static org.ibtwin.fabric.internal.Listing.count;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Style;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Severity;

/**
 * Findings, for people in groups of like ones, and for programs one by one.
 *
 * @param all whether the text lists each group whole
 */
record FindingsReport(List<Finding> findings, boolean all) implements Report {
    private static final int SHOWN_PER_GROUP = 5;
    private static final int CLAUSES_ON_ONE_LINE = 2;

    @Override
    public void writeText(Text text) {
        findings.stream()
                .collect(Collectors.groupingBy(Finding::summary, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(group -> writeGroup(text, group));
    }

    private void writeGroup(Text text, List<Finding> group) {
        Finding first = group.getFirst();

        String times = group.size() == 1 ? "" : " (" + count(group.size(), "time") + ")";
        text.gap()
                .line(style(first.severity()), first.severity() + " " + first.code() + ": " + first.summary() + times);

        boolean oneAdvice = group.stream().allMatch(finding -> finding.advice().equals(first.advice()));
        int shown = all || group.size() <= SHOWN_PER_GROUP + 1 ? group.size() : SHOWN_PER_GROUP;
        for (Finding finding : group.subList(0, shown)) {
            text.line("  " + finding.where());
            clauses(finding.evidence()).forEach(clause -> text.line("      " + clause));
            if (!oneAdvice) {
                writeAdvice(text, "      ", finding);
            }
        }
        if (shown < group.size()) {
            text.line(Text.format("  and %,d more, which --all and --json list", group.size() - shown));
        }
        if (oneAdvice) {
            writeAdvice(text, "  ", first);
        }
    }

    static Style style(Severity severity) {
        return switch (severity) {
            case ERROR -> Style.BAD;
            case WARNING -> Style.WARNING;
            case INFO -> Style.HEADING;
        };
    }

    /** Returns such as {@code 1 error, 2 warnings, 0 info}. */
    static String verdict(ToLongFunction<Severity> found) {
        return count(found.applyAsLong(Severity.ERROR), "error") + ", "
                + count(found.applyAsLong(Severity.WARNING), "warning") + ", "
                + count(found.applyAsLong(Severity.INFO), "info", "info");
    }

    private static void writeAdvice(Text text, String indent, Finding finding) {
        String label = "To do: ";
        for (String clause : clauses(finding.advice())) {
            text.line(indent + label + clause);
            label = " ".repeat(label.length());
        }
    }

    /** A long list, such as the steps of a loop or the moves of many plugs, gets a line for each item. */
    private static List<String> clauses(String sentence) {
        List<String> clauses = List.of(sentence.split("(?<=;) ", -1));
        return clauses.size() > CLAUSES_ON_ONE_LINE ? clauses : List.of(sentence);
    }

    @Override
    public void writeJson(Json json) {
        json.objects("findings", findings, FindingsReport::writeFinding);
    }

    static void writeFinding(Json json, Finding finding) {
        json.put("code", finding.code())
                .put("severity", finding.severity().toString())
                .put("summary", finding.summary())
                .put("where", finding.where())
                .put("evidence", finding.evidence())
                .put("advice", finding.advice())
                .objects("ports", finding.ports(), FindingsReport::writePort);
    }

    private static void writePort(Json json, Port port) {
        json.put("node", port.node().name())
                .put("node_guid", Guids.format(port.node().guid()))
                .put("port", port.number());
    }
}
