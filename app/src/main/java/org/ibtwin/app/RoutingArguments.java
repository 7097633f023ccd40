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

/** The options that say how to compute routes, but for the engine, whose option's name depends on the command. */
abstract class RoutingArguments extends OptionGroup {
    static final int HELP_ORDER = 1000;
    static final String ENGINE_HELP = "The routing engine: ${COMPLETION-CANDIDATES}. The default is auto.";

    @Nullable
    String roots;

    @Nullable
    Integer virtualLanes;

    @Nullable
    Integer lmc;

    RoutingArguments() {
        option("--roots", "LIST|FILE")
                .order(HELP_ORDER + 1)
                .help("The top switches for updn and ftree: a list such as spine[1-4], or OpenSM's root GUID file.")
                .into(String.class, text -> roots = text);
        option("--vls", "N")
                .order(HELP_ORDER + 2)
                .help("Let auto use up to N virtual lanes, for shorter paths on fabrics that are no trees.")
                .into(Integer.class, count -> virtualLanes = count);
        option("--lmc", "N")
                .order(HELP_ORDER + 3)
                .help("Give each adapter port 2^N LIDs. The default is what FABRIC says.")
                .into(Integer.class, count -> lmc = count);
    }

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
