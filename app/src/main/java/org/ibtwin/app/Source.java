package org.ibtwin.app;

import java.util.Optional;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioDraft;

/**
 * What the user opened.
 *
 * @param kind {@code fabric}, {@code scenario}, {@code history} or {@code design}
 * @param draft what each run starts from
 */
record Source(String kind, String title, FabricFile file, ScenarioDraft draft, Optional<StoredDesign> design) {}
