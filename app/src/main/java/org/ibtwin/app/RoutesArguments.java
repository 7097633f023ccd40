package org.ibtwin.app;

import java.nio.file.Path;
import org.ibtwin.app.internal.Console;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.jspecify.annotations.Nullable;

/** The options of a command that sends packets over routes, which it may read instead of computing them. */
final class RoutesArguments extends RoutingArguments {
    @Nullable
    Path tables;

    @Nullable
    RoutingEngine engine;

    RoutesArguments() {
        option("--tables", "PATH")
                .order(HELP_ORDER - 1)
                .help("Use these tables: opensm-lfts.dump, .fdbs, dump_fts output, or a folder of ibroute files.")
                .into(Path.class, file -> tables = file);
        option("--routing", "NAME")
                .order(HELP_ORDER)
                .help(ENGINE_HELP)
                .into(RoutingEngine.class, choice -> engine = choice);
    }

    @Override
    @Nullable
    RoutingEngine engine() {
        return engine;
    }

    /** Tells whether an option asks for routes or LIDs other than the fabric's own. */
    boolean areComputed() {
        return engine != null || roots != null || virtualLanes != null || lmc != null;
    }

    @Override
    RoutedFabricOptions options() {
        if (tables == null) {
            return super.options();
        }
        if (engine != null || roots != null || virtualLanes != null) {
            throw new InputException("with --tables no engine runs; leave out --routing, --roots and --vls");
        }
        return super.options().withTables(tables);
    }

    /** Routes the fabric for the hosts of a job, or for all. */
    RoutedFabric route(FabricFile file, @Nullable Job job, Console console) {
        return route(
                options -> job == null ? RoutedFabric.of(file, options) : RoutedFabric.of(file, options, job), console);
    }
}
