package org.ibtwin.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.page.Measurements;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.ibtwin.twin.internal.design.DesignFile;
import org.ibtwin.twin.internal.interconnect.DesignCables;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioDraft;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The files that {@code serve} and {@code report} show. */
final class ExhibitArguments extends FabricOptions {
    /** What a scenario calls a fabric that has no file to read again. The page offers it for download. */
    private static final Path DOWNLOADED = Path.of(DesignFile.FABRIC.fileName());

    @Parameters(
            index = "0",
            paramLabel = "FABRIC",
            description = FABRIC_HELP + " Or a scenario, a history file, or the folder of a design.")
    Path path = Path.of("-");

    @Parameters(index = "1..*", paramLabel = "FILE", description = "Counters and other readings, as for diagnose.")
    List<Path> readings = new ArrayList<>();

    @Mixin
    CheckArguments against = new CheckArguments();

    /** Reads all files, so that what is wrong with them is told at once, and does not route. */
    Exhibit open(Console console) {
        Stream.of(against.tables, against.partitions.path)
                .filter(Objects::nonNull)
                .forEach(ExhibitArguments::refusePipe);
        if (History.isIn(path)) {
            return ofHistory(console);
        }
        Optional<Path> folder = DesignFile.folderOf(path);
        if (folder.isPresent()) {
            return ofFile("design", folder.get(), Optional.of(StoredDesign.read(path)), console);
        }
        return ScenarioReader.isScenario(path)
                ? ofScenario(console)
                : ofFile("fabric", path, Optional.empty(), console);
    }

    private static void refusePipe(Path file) {
        if (Files.exists(file) && !lasts(file)) {
            throw new InputException(file + ": a pipe can be read only once, and each run needs it; save it to a file");
        }
    }

    private static boolean lasts(Path file) {
        return Files.isRegularFile(file) || Files.isDirectory(file);
    }

    private Exhibit ofFile(String kind, Path named, Optional<StoredDesign> design, Console console) {
        Path place = DesignFile.fabricAt(named);
        FabricFile file = read(place, console);
        boolean lasts = lasts(place);
        ScenarioDraft draft = draft(file, lasts ? named.toAbsolutePath() : DOWNLOADED);
        boolean hasCounters = file.format() == FabricFormat.IBDIAGNET || file.format() == FabricFormat.DB_CSV;
        boolean isSnapshot = lasts && (hasCounters || !readings.isEmpty());
        Measurements measured = isSnapshot ? readingsWith(place, console) : readingsOn(file, console);
        return routedHere(new Source(kind, titleOf(path), file, draft, measured, tables(), design), console);
    }

    /** Reads the fabric's own file as a snapshot too, which gives its time and any counters. */
    private Measurements readingsWith(Path own, Console console) {
        Console again = Console.silent(console.in());
        List<Snapshot> snapshots = EvidenceArguments.read(
                Stream.concat(Stream.of(own), readings.stream()).toList(), this, again);
        List<Notice> told = console.notices();
        console.notices(again.notices().stream()
                .filter(notice -> !told.contains(notice))
                .toList());
        return new Measurements.InFiles(snapshots);
    }

    /** Is for a fabric that has no file to read again. */
    private Measurements readingsOn(FabricFile file, Console console) {
        if (readings.isEmpty()) {
            return new Measurements.InFiles(List.of());
        }
        Snapshot cabling = Snapshot.of(titleOf(path), file.format().toString())
                .fabric(file.fabric())
                .build();
        return new Measurements.InFiles(
                Stream.concat(Stream.of(cabling), EvidenceArguments.read(readings, this, console).stream())
                        .toList());
    }

    private Exhibit ofHistory(Console console) {
        if (!readings.isEmpty() || nodeNameMap != null) {
            throw new InputException("a history stands alone; give the other files to 'ibtwin import'");
        }
        History history = History.open(path);
        Fabric fabric = history.fabricAt(History.END)
                .orElseThrow(() ->
                        new InputException(path + ": it has no cabling to draw; import what ibnetdiscover prints"));
        FabricFile file = new FabricFile(fabric, FabricFormat.IBNETDISCOVER, List.of(), List.of());
        Measurements measured = new Measurements.InHistory(history);
        return routedHere(
                new Source(
                        "history", titleOf(path), file, draft(file, DOWNLOADED), measured, tables(), Optional.empty()),
                console);
    }

    private Exhibit routedHere(Source source, Console console) {
        CheckOptions checks = against.read(source.file().fabric(), this, console);
        RoutedFabricOptions routing =
                tables().map(RoutedFabricOptions.defaults()::withTables).orElse(RoutedFabricOptions.defaults());
        Supplier<Exhibit.Routed> router = () -> {
            RoutedFabric routed = RoutedFabric.ofAllParts(source.file(), routing);
            SimulationSettings settings =
                    DesignCables.at(path, Optional.empty()).under(SimulationSettings.defaults());
            return new Exhibit.Routed(routed, settings, routed.notices());
        };
        return new Exhibit(source, checks, router, console.notices());
    }

    private Optional<Path> tables() {
        return Optional.ofNullable(against.tables);
    }

    private ScenarioDraft draft(FabricFile file, Path named) {
        ScenarioDraft draft = ScenarioDraft.of(file, named, Optional.ofNullable(nodeNameMap));
        draft = against.tables == null ? draft : draft.withTables(against.tables);
        return against.partitions.path == null ? draft : draft.withPartitions(against.partitions.path);
    }

    private Exhibit ofScenario(Console console) {
        if (against.tables != null || against.partitions.path != null || nodeNameMap != null) {
            throw new InputException("a scenario names its own fabric, routes and partitions; change those in " + path
                    + ", and leave out their options");
        }
        ScenarioDraft draft = ScenarioDraft.read(path);
        FabricFile file = draft.fabric();
        console.notices(file.notices());
        CheckOptions checks = against.read(file.fabric(), this, console);
        Supplier<Exhibit.Routed> router = () -> {
            ScenarioFile read = ScenarioReader.read(path, _ -> {});
            return new Exhibit.Routed(read.scenario().fabric(), read.scenario().settings(), read.notices());
        };
        Source source = new Source(
                "scenario",
                draft.title().orElse(titleOf(path)),
                file,
                draft,
                readingsOn(file, console),
                tables(),
                Optional.empty());
        return new Exhibit(source, checks, router, console.notices());
    }
}
