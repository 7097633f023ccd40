package org.ibtwin.twin;

import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import org.ibtwin.routing.Engine;
import org.ibtwin.routing.RoutingOptions;
import org.jspecify.annotations.Nullable;

/** Where the routes of a {@link RoutedFabric} come from, in the user's terms. Immutable. */
public final class RouteOptions {
    final RoutingOptions routing;
    final Roots roots;
    final OptionalInt lmc;
    final @Nullable Path tables;

    private RouteOptions(RoutingOptions routing, Roots roots, OptionalInt lmc, @Nullable Path tables) {
        this.routing = routing;
        this.roots = roots;
        this.lmc = lmc;
        this.tables = tables;
    }

    /** Returns the {@code auto} engine on one virtual lane, with the LMC that each port has in the file. */
    public static RouteOptions defaults() {
        return new RouteOptions(RoutingOptions.defaults(), Roots.none(), OptionalInt.empty(), null);
    }

    public RouteOptions withEngine(Engine engine) {
        return new RouteOptions(routing.withEngine(engine), roots, lmc, tables);
    }

    /** Names the root switches in a host list, such as {@code spine[1-4]}. */
    public RouteOptions withRoots(String switchList) {
        return new RouteOptions(routing, Roots.named(switchList), lmc, tables);
    }

    /** Takes the root switches from a file like OpenSM's {@code root_guid_file}. */
    public RouteOptions withRootFile(Path file) {
        return new RouteOptions(routing, Roots.inFile(file), lmc, tables);
    }

    public RouteOptions withVirtualLanes(int virtualLanes) {
        return new RouteOptions(routing.withVirtualLanes(virtualLanes), roots, lmc, tables);
    }

    /** Has the engine tell what share of its work is done, from 0 to 1. */
    public RouteOptions withProgress(DoubleConsumer progress) {
        return new RouteOptions(routing.withProgress(progress), roots, lmc, tables);
    }

    /** Gives each port but those of switches 2^lmc LIDs. */
    public RouteOptions withLmc(int lmc) {
        return new RouteOptions(routing, roots, OptionalInt.of(lmc), tables);
    }

    /** Reads the tables from a file or folder. No engine then runs. */
    public RouteOptions withTables(Path tables) {
        return new RouteOptions(routing, roots, lmc, tables);
    }
}
