package org.ibtwin.app;

import java.nio.file.Path;

/** Lets the fuzzer reach the reader of {@code design.json}. */
public final class StoredDesigns {
    private StoredDesigns() {}

    public static void readRequirements(Path file) {
        StoredDesign.read(file).words().requirements();
    }
}
