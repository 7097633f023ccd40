package org.ibtwin.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to compute routes, but for the engine, whose option's name depends on the command. */
abstract class RoutingArguments {
    static final int HELP_ORDER = 1000;
    static final String ENGINE_HELP = "The routing engine: ${COMPLETION-CANDIDATES}. The default is auto.";

    @Option(
            names = "--roots",
            paramLabel = "LIST|FILE",
            order = HELP_ORDER + 1,
            description = "The top switches for updn and ftree: a list such as spine[1-4], or OpenSM's root GUID file.")
    @Nullable
    String roots;

    @Option(
            names = "--vls",
            paramLabel = "N",
            order = HELP_ORDER + 2,
            description = "Let auto use up to N virtual lanes, for shorter paths on fabrics that are no trees.")
    @Nullable
    Integer virtualLanes;

    @Option(
            names = "--lmc",
            paramLabel = "N",
            order = HELP_ORDER + 3,
            description = "Give each adapter port 2^N LIDs. The default is what FABRIC says.")
    @Nullable
    Integer lmc;

    abstract @Nullable RoutingEngine engine();

    RoutedFabricOptions options() {
        RoutingEngine engine = engine();
        RoutedFabricOptions options = RoutedFabricOptions.defaults();
        if (engine != null) {
            options = options.withEngine(engine);
        }
        if (roots != null) {
            options = isFile(roots) ? options.withRootFile(Path.of(roots)) : options.withRoots(roots);
        }
        if (virtualLanes != null) {
            options = options.withVirtualLanes(virtualLanes);
        }
        return lmc == null ? options : options.withLmc(lmc);
    }

    /** Routes by these options, shows how far it has come, and tells the user what was assumed. */
    final RoutedFabric route(Function<RoutedFabricOptions, RoutedFabric> router, Console console) {
        RoutedFabric routed;
        try (Progress progress = console.progress("routing")) {
            routed = router.apply(options().withProgress(progress));
        }
        console.notices(routed.notices());
        return routed;
    }

    /** A pipe counts too, as a shell makes one for {@code <(...)}. */
    private static boolean isFile(String name) {
        Path path = Path.of(name);
        return Files.exists(path) && !Files.isDirectory(path);
    }
}
