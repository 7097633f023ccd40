package org.ibtwin.app;

import org.ibtwin.routing.RoutingEngine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command whose only engine is that of routing, so that it can have either name. */
final class EngineArguments extends RoutingArguments {
    @Option(
            names = {"--engine", "--routing"},
            paramLabel = "NAME",
            order = HELP_ORDER,
            description = ENGINE_HELP)
    @Nullable
    RoutingEngine engine;

    @Override
    @Nullable
    RoutingEngine engine() {
        return engine;
    }
}
