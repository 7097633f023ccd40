package org.ibtwin.app;

import java.nio.file.Path;
import java.util.Optional;
import org.ibtwin.twin.internal.sm.StateFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which file holds the history. */
final class HistoryOption {
    @Option(
            names = "--history",
            paramLabel = "FILE",
            description =
                    "The history's SQLite file. The default is IBTWIN_HISTORY, or else ~/.local/state/ibtwin/history.db.")
    @Nullable
    Path named;

    Path file() {
        return Optional.ofNullable(named)
                .or(() -> StateFolder.variable("IBTWIN_HISTORY").map(Path::of))
                .orElseGet(() -> StateFolder.ofUser().resolve("history.db"));
    }
}
