package org.ibtwin.app;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.internal.observed.Observations;
import org.ibtwin.formats.internal.observed.SnapshotReader;
import org.ibtwin.health.internal.diagnosis.Chronology;
import org.ibtwin.health.internal.diagnosis.Readings;
import org.ibtwin.health.internal.history.Acknowledgement;
import org.ibtwin.health.internal.history.History;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a diagnosis goes by: files, or else the history, and for what time. */
final class EvidenceArguments extends FabricOptions {
    private static final Path STANDARD_INPUT = Path.of("-");

    @Parameters(
            paramLabel = "FILE",
            description = "Dumps of the fabric and its tables, the output of ibqueryerrors, perfquery, mlxlink, ibstat,"
                    + " lspci -vv, perftest or NCCL, an ibdiagnet folder, or a history. - is standard input.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            order = 1,
            description = "A file from when the fabric was well. The default is the earliest of each kind.")
    List<Path> baseline = new ArrayList<>();

    @Option(
            names = "--since",
            paramLabel = "TIME",
            order = 2,
            description = "Go by the readings from a time such as 02:00, 2026-01-05T02:00 or 2h. For a history, the"
                    + " default is a day before the end.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "TIME", order = 3, description = "And up to this time.")
    @Nullable
    String until;

    @Mixin
    HistoryOption history = new HistoryOption();

    private boolean readsHistory;

    Readings read(Moments moments, Console console) {
        takeHistoryFromFiles();
        Optional<Instant> start = Optional.ofNullable(since).map(moments::past);
        Optional<Instant> end = Optional.ofNullable(until).map(text -> end(text, start, moments));
        if (start.isPresent() && end.filter(start.get()::isAfter).isPresent()) {
            throw new InputException("--since " + since + " is after --until " + until + "; swap them");
        }
        List<Snapshot> given = read(files, this, console);
        boolean asksHistory = history.named != null || start.isPresent() || end.isPresent();
        readsHistory = files.isEmpty() || (asksHistory && given.stream().allMatch(EvidenceArguments::isOfJob));
        Readings readings = readsHistory ? fromHistory(given, start, end) : fromFiles(given, start, end, console);
        console.notices(readings.notices());
        return readings;
    }

    String title() {
        return Listing.of(
                (readsHistory ? List.of(history.file()) : files)
                        .stream().map(Path::getFileName).toList(),
                2);
    }

    /** Files may be of any fabric, so the usual history's word does not hold for them. */
    List<Acknowledgement> acknowledgements(Moments moments) {
        if (history.named == null && !readsHistory) {
            return List.of();
        }
        try (History opened = History.open(history.file())) {
            return opened.acknowledgements(moments.clock().instant());
        }
    }

    private void takeHistoryFromFiles() {
        for (Path file : files.stream().filter(History::isIn).distinct().toList()) {
            if (history.named != null && !history.named.equals(file)) {
                throw new InputException(file + ": this is a second history, beside " + history.named + "; name one");
            }
            history.named = file;
            files.removeIf(file::equals);
        }
    }

    /** A job's log or benchmark says nothing of the fabric itself. */
    private static boolean isOfJob(Snapshot snapshot) {
        return !snapshot.paths().isEmpty();
    }

    private Readings fromHistory(List<Snapshot> ofJob, Optional<Instant> start, Optional<Instant> end) {
        if (!baseline.isEmpty()) {
            throw new InputException(
                    "--baseline goes with files; a history has its own, which 'ibtwin history --baseline' sets");
        }
        if (history.named == null && !Files.exists(history.file())) {
            throw new InputException(
                    files.isEmpty()
                            ? "name the files to read, as in 'ibtwin diagnose fabric.txt errors.txt', or start a history with 'ibtwin collect'"
                            : "there is no history to choose a period from; leave out --since and --until, or name one with --history");
        }
        try (History opened = History.open(history.file())) {
            return Readings.of(opened, start, end, ofJob);
        }
    }

    /** At 02:15, the last 02:30 was yesterday's, but from 02:00 until 02:30 means today. */
    private static Instant end(String text, Optional<Instant> start, Moments moments) {
        Instant last = moments.past(text);
        boolean isYetToCome = text.contains(":") && start.filter(last::isBefore).isPresent();
        return isYetToCome ? moments.future(text) : last;
    }

    private Readings fromFiles(List<Snapshot> given, Optional<Instant> start, Optional<Instant> end, Console console) {
        return Readings.of(
                start.isEmpty() && end.isEmpty()
                        ? given
                        : Chronology.during(given, start.orElse(Instant.MIN), end.orElse(Instant.MAX)),
                read(baseline, this, console));
    }

    /** Returns the snapshots in order of time. */
    static List<Snapshot> read(List<Path> paths, FabricOptions naming, Console console) {
        List<Path> named = paths.stream()
                .filter(path -> !path.equals(STANDARD_INPUT))
                .distinct()
                .toList();
        List<Observations> parts = new ArrayList<>(List.of(SnapshotReader.read(named, naming.names())));
        if (paths.contains(STANDARD_INPUT)) {
            parts.add(SnapshotReader.read(console.in(), "standard input", naming.names()));
        }
        parts.forEach(part -> console.notices(part.notices()));
        return Chronology.order(
                parts.stream().flatMap(part -> part.snapshots().stream()).toList(), EvidenceArguments::fileTime);
    }

    /** What came through a pipe is as fresh as can be. */
    static Instant fileTime(Snapshot snapshot) {
        long millis = new File(snapshot.source()).lastModified();
        return millis == 0 ? Instant.now() : Instant.ofEpochMilli(millis);
    }
}
