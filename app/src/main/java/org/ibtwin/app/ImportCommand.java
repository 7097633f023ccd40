package org.ibtwin.app;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.health.internal.history.TimeClashes;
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
    /** Clocks differ by less. */
    private static final Duration SKEW = Duration.ofMinutes(5);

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
        files.stream().filter(History::isIn).findFirst().ifPresent(file -> {
            throw new InputException(
                    file + ": it is a history, and those cannot be merged; to use it, give it as --history");
        });
        List<Snapshot> read = EvidenceArguments.read(files, naming, console);
        if (given.isEmpty()) {
            TimeClashes.refuseUndatedStart(read);
        }
        TimeClashes.refuse(
                read.stream()
                        .filter(snapshot -> given.isPresent() || snapshot.time().isEmpty())
                        .toList(),
                snapshot -> given.orElseGet(() -> EvidenceArguments.fileTime(snapshot)));

        // Cabling goes first, since it tells which ports a sweep covers, and whether this is the history's subnet.
        List<Snapshot> snapshots = read.stream()
                .map(snapshot -> given.map(snapshot::withTime).orElse(snapshot))
                .sorted(Comparator.comparing(snapshot -> snapshot.fabric().isEmpty()))
                .toList();
        console.notices(undated(snapshots));
        try (History opened = History.openOrCreate(history.file())) {
            List<History.Added> added = snapshots.stream()
                    .map(snapshot -> opened.add(snapshot, EvidenceArguments.fileTime(snapshot)))
                    .toList();
            console.notices(premature(added, moments));
            Optional<Entry> marked = added.stream()
                    .map(History.Added::entry)
                    .max(Comparator.comparing(Entry::time))
                    .filter(_ -> baseline)
                    .map(latest -> opened.markBaseline(latest.id()));
            return new ImportReport(opened.file(), added, marked, moments);
        }
    }

    /** A diagnosis ends with the latest snapshot, so one from the future would hide all that comes before it. */
    private static List<Notice> premature(List<History.Added> added, Moments moments) {
        Instant now = moments.clock().instant().plus(SKEW);
        String ids = added.stream()
                .map(History.Added::entry)
                .filter(entry -> entry.time().isAfter(now))
                .map(entry -> Long.toString(entry.id()))
                .collect(Collectors.joining(","));
        String message = "a time lies in the future, where diagnose will look; run 'ibtwin history --remove " + ids
                + "', and import again with --time";
        return ids.isEmpty() ? List.of() : List.of(Notice.warning("future-time", message));
    }

    private static List<Notice> undated(List<Snapshot> snapshots) {
        List<String> sources = snapshots.stream()
                .filter(snapshot -> snapshot.time().isEmpty())
                .map(Snapshot::source)
                .distinct()
                .toList();
        String message = "dated " + Listing.of(sources, 3)
                + " by the time of writing, which a copy does not keep; --time sets another";
        return sources.isEmpty() ? List.of() : List.of(new Notice("assumed-time", message).withItems(sources));
    }
}
