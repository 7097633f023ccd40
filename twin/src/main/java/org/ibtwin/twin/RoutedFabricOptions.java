package org.ibtwin.twin;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.formats.TablesFile;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.routing.RoutingOptions;
import org.jspecify.annotations.Nullable;

/** Where the routes of a {@link RoutedFabric} come from, in the user's terms. Immutable. */
public final class RoutedFabricOptions {
    final RoutingOptions routing;
    final Roots roots;
    final OptionalInt lmc;
    final @Nullable Function<Fabric, TablesFile> tables;

    private RoutedFabricOptions(
            RoutingOptions routing, Roots roots, OptionalInt lmc, @Nullable Function<Fabric, TablesFile> tables) {
        this.routing = routing;
        this.roots = roots;
        this.lmc = lmc;
        this.tables = tables;
    }

    /** Returns the {@code auto} engine on one virtual lane, with the LMC that each port has in the file. */
    public static RoutedFabricOptions defaults() {
        return new RoutedFabricOptions(RoutingOptions.defaults(), Roots.none(), OptionalInt.empty(), null);
    }

    public RoutedFabricOptions withEngine(RoutingEngine engine) {
        return new RoutedFabricOptions(routing.withEngine(engine), roots, lmc, tables);
    }

    /** Names the root switches in a host list, such as {@code spine[1-4]}. */
    public RoutedFabricOptions withRoots(String switchList) {
        return new RoutedFabricOptions(routing, Roots.named(switchList), lmc, tables);
    }

    /** Takes the root switches from a file like OpenSM's {@code root_guid_file}. */
    public RoutedFabricOptions withRootFile(Path file) {
        return new RoutedFabricOptions(routing, Roots.inFile(file), lmc, tables);
    }

    public RoutedFabricOptions withVirtualLanes(int virtualLanes) {
        return new RoutedFabricOptions(routing.withVirtualLanes(virtualLanes), roots, lmc, tables);
    }

    /** Has the engine tell what share of its work is done, from 0 to 1. */
    public RoutedFabricOptions withProgress(DoubleConsumer progress) {
        return new RoutedFabricOptions(routing.withProgress(progress), roots, lmc, tables);
    }

    /** Gives each port but those of switches 2^lmc LIDs. */
    public RoutedFabricOptions withLmc(int lmc) {
        return new RoutedFabricOptions(routing, roots, OptionalInt.of(lmc), tables);
    }

    /** Reads the tables from a file or folder. No engine then runs. */
    public RoutedFabricOptions withTables(Path tables) {
        return new RoutedFabricOptions(routing, roots, lmc, fabric -> TablesReader.read(tables, fabric));
    }

    /** Takes the tables of a fabric with the same switches and LIDs, whose cables may differ. No engine then runs. */
    public RoutedFabricOptions withTables(ForwardingTables tables) {
        return new RoutedFabricOptions(routing, roots, lmc, fabric -> new TablesFile(tables.on(fabric), List.of()));
    }
}
