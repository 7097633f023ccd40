package org.ibtwin.app.fuzz;

import java.io.IOException;
import java.util.List;

/** Parsers that are fuzzed together. */
enum Family {
    FABRICS,
    CONFIGURATION,
    SCENARIOS,
    PACKETS,
    OBSERVATIONS;

    List<Target> targets(Seeds seeds, Scratch scratch) throws IOException {
        return switch (this) {
            case FABRICS -> FabricTargets.all(seeds, scratch);
            case CONFIGURATION -> ConfigurationTargets.all(seeds, scratch);
            case SCENARIOS -> ScenarioTargets.all(seeds, scratch);
            case PACKETS -> PacketTargets.all(seeds);
            case OBSERVATIONS -> ObservationTargets.all(seeds, scratch);
        };
    }
}
