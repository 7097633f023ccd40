package org.ibtwin.app;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.health.internal.history.History;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Adds what other tools printed to the history, for diagnose to compare over time. A file that is"
                + " there already adds nothing.",
        footer = {
            "  ibtwin import --baseline fabric.txt errors.txt",
            "  ibtwin import /var/tmp/ibdiagnet2",
            "  ibqueryerrors | ibtwin import --time now -"
        })
final class ImportCommand extends ReportingCommand {

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Any file or folder that diagnose reads, in any order. - is standard input.")
    List<Path> files = List.of();

    @Option(
            names = "--time",
            paramLabel = "TIME",
            description = "When they were taken, such as '2026-03-01 02:10', 2h or now. The default is the time that a"
                    + " file states, or else when it was last written.")
    @Nullable
    String time;

    @Option(names = "--baseline", description = "Take the fabric to have been well at the latest of them.")
    boolean baseline;

    @Mixin
    HistoryOption history = new HistoryOption();

    @Mixin
    FabricOptions naming = new FabricOptions();

    @Override
    Report answer(Console console) {
        Moments moments = Moments.local();
        Optional<Instant> given = Optional.ofNullable(time).map(moments::past);

        // Cabling goes first, since it tells which ports a sweep covers, and whether this is the history's subnet.
        List<Snapshot> snapshots = EvidenceArguments.read(files, naming, console).stream()
                .map(snapshot -> given.map(snapshot::withTime).orElse(snapshot))
                .sorted(Comparator.comparing(snapshot -> snapshot.fabric().isEmpty()))
                .toList();
        console.notices(undated(snapshots));
        try (History opened = History.openOrCreate(history.file())) {
            List<History.Added> added = snapshots.stream()
                    .map(snapshot -> opened.add(snapshot, EvidenceArguments.fileTime(snapshot)))
                    .toList();
            Optional<Entry> marked = added.stream()
                    .map(History.Added::entry)
                    .max(Comparator.comparing(Entry::time))
                    .filter(_ -> baseline)
                    .map(latest -> opened.markBaseline(latest.id()));
            return new ImportReport(opened.file(), added, marked, moments);
        }
    }

    private static List<Notice> undated(List<Snapshot> snapshots) {
        List<String> sources = snapshots.stream()
                .filter(snapshot -> snapshot.time().isEmpty())
                .map(Snapshot::source)
                .distinct()
                .toList();
        String message = "dated " + Listing.of(sources, 3)
                + " by the time of writing, which a copy does not keep; --time sets another";
        return sources.isEmpty() ? List.of() : List.of(new Notice("assumed-time", message));
    }
}
