package org.ibtwin.app;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.health.internal.history.Acknowledgement;
import org.ibtwin.health.internal.history.Baseline;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.twin.internal.CurrentDiagnosis;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Lists the snapshots that collect and import have stored. It also marks the baseline that diagnose"
                        + " compares with, and acknowledges findings.",
        footer = {
            "  ibtwin history",
            "  ibtwin history --baseline latest",
            "  ibtwin history --acknowledge bad-cable --at leaf1:7 --until 3d --note 'RMA 12'"
        })
final class HistoryCommand extends ReportingCommand {
    private static final int SHOWN = 20;

    @Mixin
    HistoryOption history = new HistoryOption();

    @Option(names = "--all", description = "List all snapshots, and not only the last 20.")
    boolean all;

    @Option(
            names = "--baseline",
            paramLabel = "ID",
            description = "Take the fabric to have been well at this snapshot, or at the 'latest'.")
    @Nullable
    String baseline;

    @Option(
            names = "--acknowledge",
            paramLabel = "CODE",
            description = "Let findings with this code, such as bad-cable, raise no alarm until --until.")
    @Nullable
    String code;

    @Option(
            names = "--at",
            paramLabel = "NODE[:PORT]",
            description = "Only those at this node, or on this port's cable.")
    @Nullable
    String place;

    @Option(names = "--until", paramLabel = "TIME", description = "Such as 2026-03-01 or 3d. 'now' withdraws it.")
    @Nullable
    String until;

    @Option(names = "--note", paramLabel = "TEXT", description = "Why, for whoever reads it later.")
    String note = "";

    @Override
    Report answer(Console console) {
        if (code == null ? (place != null || until != null || !note.isEmpty()) : until == null) {
            throw new InputException("--acknowledge CODE needs --until TIME, and --until, --at and --note need it");
        }
        Moments moments = Moments.local();
        try (History opened = History.open(history.file())) {
            if (code != null && until != null) {
                acknowledge(opened, acknowledgement(opened, code, end(until, moments)), console);
            }
            if (baseline != null) {
                opened.markBaseline(id(opened, baseline));
            }
            List<Acknowledgement> known = opened.acknowledgements(Instant.now());
            Optional<Fabric> names = known.isEmpty() ? Optional.empty() : opened.fabricAt(History.END);
            return new HistoryReport(
                    opened.file(), opened.entries(), all ? Integer.MAX_VALUE : SHOWN, known, names, moments);
        }
    }

    private static Instant end(String text, Moments moments) {
        Instant now = moments.clock().instant();
        Instant end = moments.future(text);
        if (end.isBefore(now)) {
            throw new InputException("--until " + text + " has passed; give a later time, or 'now' to withdraw");
        }
        return end;
    }

    /** One that covers nothing may be for work that is planned, but is more likely mistyped. */
    private static void acknowledge(History history, Acknowledgement known, Console console) {
        List<Finding> findings = CurrentDiagnosis.of(history).findings();
        history.acknowledge(known);
        if (known.until().isAfter(Instant.now()) && findings.stream().noneMatch(known::covers)) {
            List<String> present = findings.stream()
                    .map(finding -> finding.code() + " at " + finding.where())
                    .toList();
            String hint = present.isEmpty() ? "" : ": " + Listing.of(present, 3);
            console.notices(List.of(Notice.warning(
                    "nothing-acknowledged", "this covers no finding of those that there are now" + hint)));
        }
    }

    private static long id(History history, String text) {
        if (text.equals("latest")) {
            return history.latest().map(Entry::id).orElse(1L);
        }
        if (!text.matches("\\d{1,18}")) {
            throw new InputException("--baseline takes the number of a snapshot or 'latest', not '" + text + "'");
        }
        return Long.parseLong(text);
    }

    private Acknowledgement acknowledgement(History history, String code, Instant end) {
        if (place == null) {
            return new Acknowledgement(code, 0, OptionalInt.empty(), end, note);
        }
        Fabric fabric = history.fabricAt(History.END)
                .orElseThrow(
                        () -> new InputException("--at needs the cabling; import what ibnetdiscover prints first"));
        try {
            return at(fabric, place, code, end);
        } catch (InputException unknown) {
            // A node that is gone is a likely thing to acknowledge.
            return at(history.baseline().flatMap(Baseline::fabric).orElseThrow(() -> unknown), place, code, end);
        }
    }

    private Acknowledgement at(Fabric fabric, String place, String code, Instant end) {
        NodeLookup lookup = NodeLookup.of(fabric);
        if (place.matches(".*:\\d+")) {
            Port port = lookup.port(place);
            return new Acknowledgement(code, port.node().guid(), OptionalInt.of(port.number()), end, note);
        }
        return new Acknowledgement(code, lookup.node(place).guid(), OptionalInt.empty(), end, note);
    }
}
