package org.ibtwin.app;

import java.nio.file.Path;
import java.util.Optional;
import org.ibtwin.app.internal.page.Measurements;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioDraft;

/**
 * What the user opened.
 *
 * @param kind {@code fabric}, {@code scenario}, {@code history} or {@code design}
 * @param draft what each run starts from
 */
record Source(
        String kind,
        String title,
        FabricFile file,
        ScenarioDraft draft,
        Measurements measurements,
        Optional<Path> tables,
        Optional<StoredDesign> design) {
    /** Tables belong to one copy of a fabric, and a diagnosis has its own. */
    Optional<ForwardingTables> tablesOf(Fabric copy) {
        return tables.map(path -> TablesReader.read(path, copy).tables());
    }

    Optional<History> history() {
        return measurements instanceof Measurements.InHistory(History history)
                ? Optional.of(history)
                : Optional.empty();
    }
}
