package org.ibtwin.app;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.health.internal.history.Acknowledgement;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.health.internal.history.History;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Lists the snapshots that collect and import have stored. It also marks the baseline that diagnose"
                        + " compares with, acknowledges findings, and removes snapshots.",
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

    @Option(
            names = "--remove",
            paramLabel = "ID",
            split = ",",
            description = "Take these snapshots out for good, such as one that was imported with a wrong time.")
    List<String> removed = List.of();

    @Override
    Report answer(Console console) {
        if (code == null ? (place != null || until != null || !note.isEmpty()) : until == null) {
            throw new InputException("--acknowledge CODE needs --until TIME, and --until, --at and --note need it");
        }
        if (Stream.of(code != null, baseline != null, !removed.isEmpty())
                        .filter(isGiven -> isGiven)
                        .count()
                > 1) {
            throw new InputException("give one of --acknowledge, --baseline and --remove at a time");
        }
        Moments moments = Moments.local();
        try (History opened = History.open(history.file())) {
            if (code != null && until != null) {
                acknowledge(new Acknowledger(opened), code, until, moments, console);
            } else if (baseline != null) {
                opened.markBaseline(id(opened, baseline));
            } else if (!removed.isEmpty()) {
                opened.remove(removed.stream().map(text -> id(opened, text)).toList())
                        .forEach(entry -> console.remark(
                                "Removed snapshot " + entry.id() + ", of " + moments.format(entry.time()) + "."));
            }
            List<Acknowledgement> known = opened.acknowledgements(Instant.now());
            List<Fabric> names = known.isEmpty() ? List.of() : Acknowledger.fabricsOf(opened);
            return new HistoryReport(
                    opened.file(), opened.entries(), all ? Integer.MAX_VALUE : SHOWN, known, names, moments);
        }
    }

    private void acknowledge(Acknowledger acknowledger, String code, String until, Moments moments, Console console) {
        Optional<String> at = Optional.ofNullable(place);
        if (until.strip().equals("now")) {
            acknowledger.withdraw(code, at);
            return;
        }
        Instant end = moments.future(until);
        if (!end.isAfter(moments.clock().instant())) {
            throw new InputException("--until " + until + " has passed; give a later time, or 'now' to withdraw");
        }
        acknowledger.acknowledge(code, at, end, note, console);
    }

    private static long id(History history, String text) {
        if (text.equals("latest")) {
            return history.latest().map(Entry::id).orElse(1L);
        }
        if (!text.matches("\\d{1,18}")) {
            throw new InputException("a snapshot goes by its number or as 'latest', not as '" + text + "'");
        }
        return Long.parseLong(text);
    }
}
