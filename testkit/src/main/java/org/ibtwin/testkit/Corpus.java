package org.ibtwin.testkit;

import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;

/** Files from real clusters, in the folder that {@code IBTWIN_CORPUS} names. */
public final class Corpus {
    private Corpus() {}

    /** Returns a file or folder of the corpus, or skips the calling test if there is no corpus. */
    public static Path file(String relativePath) {
        String folder = System.getenv("IBTWIN_CORPUS");
        if (folder == null || !Files.isDirectory(Path.of(folder))) {
            return abort("IBTWIN_CORPUS does not name a folder");
        }
        return Path.of(folder).resolve(relativePath);
    }
}
