package org.ibtwin.twin.internal.scenario.yaml;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.ibtwin.twin.internal.design.DesignFile;
import org.ibtwin.twin.internal.scenario.Value;

/** The keys {@code fabric:} and {@code routing:}. */
final class FabricSection {
    private FabricSection() {}

    static FabricFile read(Yaml scenario) {
        Yaml section = scenario.get("fabric");
        Optional<Yaml> file = file(scenario);
        if (file.isEmpty()) {
            section.refuse(List.of("node-name-map", "measured"), "it describes the nodes of a 'file:'");
            Fabric fabric = InlineFabric.read(section);
            int lmc = scenario.find("routing")
                    .flatMap(routing -> routing.read("lmc", FabricSection::lmc))
                    .orElse(0);
            Fabric addressed =
                    section.blame(() -> LidAssignment.complete(fabric, lmc).fabric());
            return new FabricFile(addressed, FabricFormat.SCENARIO, List.of(), List.of());
        }
        section.refuse(List.of("switches", "hosts", "rate", "links"), "the 'file:' has the whole fabric");
        NodeNameMap names = section.find("node-name-map")
                .map(map -> map.blame(() -> NodeNameMap.read(map.path())))
                .orElse(NodeNameMap.empty());
        FabricFile read = file.get()
                .blame(() -> FabricReader.read(DesignFile.fabricAt(file.get().path()), names));
        return section.find("measured")
                .map(key -> key.blame(() -> FabricReader.withMeasurements(read, List.of(key.path()))))
                .orElse(read);
    }

    /** Returns none if the fabric is written out. */
    static Optional<Yaml> file(Yaml scenario) {
        Yaml section = scenario.get("fabric");
        return section.isText() ? Optional.of(section) : section.find("file");
    }

    /** Separate subnets are welcome, as each workload checks that its own hosts are joined. */
    static RoutedFabric route(Yaml scenario, FabricFile file, DoubleConsumer progress) {
        Optional<Yaml> section = scenario.find("routing");
        RoutedFabricOptions options = section.map(FabricSection::options).orElse(RoutedFabricOptions.defaults());
        return section.orElse(scenario.get("fabric"))
                .blame(() -> RoutedFabric.ofAllParts(file, options.withProgress(progress)));
    }

    private static RoutedFabricOptions options(Yaml section) {
        RoutedFabricOptions options =
                section.change(RoutedFabricOptions.defaults(), "lmc", (old, text) -> old.withLmc(lmc(text)));
        if (section.find("tables").isPresent()) {
            section.refuse(List.of("engine", "roots", "vls"), "with 'tables:' no engine runs");
            return options.withTables(section.get("tables").path());
        }
        options = section.change(
                options,
                "engine",
                (old, text) -> old.withEngine(Value.oneOf(text, "engine", List.of(RoutingEngine.values()))));
        options = section.change(options, "roots", (old, text) -> {
            boolean isFile = Files.isRegularFile(section.get("roots").path());
            return isFile ? old.withRootFile(section.get("roots").path()) : old.withRoots(text);
        });
        return section.change(
                options, "vls", (old, text) -> old.withVirtualLanes(Value.count(text, 1, Routes.MAX_VIRTUAL_LANES)));
    }

    private static int lmc(String text) {
        return Value.count(text, 0, Lids.MAX_LMC);
    }
}
