package org.ibtwin.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.ibtwin.app.internal.Console;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.RouteOptions;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.design.DesignFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioDraft;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The files that {@code serve} and {@code report} show. */
final class ExhibitArguments extends FabricOptions {
    @Parameters(
            index = "0",
            paramLabel = "FABRIC",
            description = FABRIC_HELP + " Or a scenario, a history file, or the folder of a design.")
    Path path = Path.of("-");

    @Mixin
    CheckArguments against = new CheckArguments();

    /** Reads all files, so that what is wrong with them is told at once, and does not route. */
    Exhibit open(Console console) {
        if (isDesign()) {
            StoredDesign design = StoredDesign.read(path);
            Path file = design.file().resolveSibling(DesignFile.FABRIC.fileName());
            return ofFabric("design", read(file, console), file, Optional.of(design), console);
        }
        if (ScenarioReader.isScenario(path)) {
            return ofScenario(console);
        }
        return ofFabric("fabric", read(path, console), path, Optional.empty(), console);
    }

    private boolean isDesign() {
        return path.endsWith(StoredDesign.FILE_NAME) || Files.exists(path.resolve(StoredDesign.FILE_NAME));
    }

    private Exhibit ofFabric(String kind, FabricFile file, Path place, Optional<StoredDesign> design, Console console) {
        CheckOptions checks = against.read(file.fabric(), this, console);
        RouteOptions routing = against.tables == null
                ? RouteOptions.defaults()
                : RouteOptions.defaults().withTables(against.tables);
        Supplier<Exhibit.Routed> router = () -> {
            RoutedFabric routed = RoutedFabric.ofAllParts(file, routing);
            return new Exhibit.Routed(routed, SimulationSettings.defaults(), routed.notices());
        };
        return new Exhibit(
                new Source(kind, titleOf(path), file, draft(file, place), design), checks, router, console.notices());
    }

    /** A pipe cannot be read again, so a scenario then names the file that the page offers for download. */
    private ScenarioDraft draft(FabricFile file, Path place) {
        Path named = Files.isRegularFile(place) ? place.toAbsolutePath() : Path.of(DesignFile.FABRIC.fileName());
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
            ScenarioFile read = draft.finish(_ -> {});
            return new Exhibit.Routed(read.scenario().fabric(), read.scenario().settings(), read.notices());
        };
        Source source = new Source("scenario", draft.title().orElse(titleOf(path)), file, draft, Optional.empty());
        return new Exhibit(source, checks, router, console.notices());
    }
}
