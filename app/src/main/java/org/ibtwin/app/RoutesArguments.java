package org.ibtwin.app;

import org.ibtwin.app.internal.Console;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.twin.RoutedFabric;
import org.jspecify.annotations.Nullable;

/** The options of a command that sends packets over routes. */
final class RoutesArguments extends EngineArguments {
    /** Routes the fabric for the hosts of a list, or for all, and tells the user what was assumed. */
    RoutedFabric route(FabricFile file, @Nullable String hostList, Console console) {
        RoutedFabric routed =
                hostList == null ? RoutedFabric.of(file, options()) : RoutedFabric.of(file, options(), hostList);
        console.notices(routed.notices());
        return routed;
    }
}
