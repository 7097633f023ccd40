package org.ibtwin.formats.internal.observed;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.NaturalOrder;

/** Lists folders for the readers. */
final class Folders {
    private Folders() {}

    /** Returns what is not hidden, in natural order, or nothing if this is no folder. */
    static List<Path> entries(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !nameOf(entry).startsWith("."))
                    .sorted((a, b) -> NaturalOrder.compare(a.toString(), b.toString()))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(folder + ": this folder cannot be listed; check its permissions", e);
        }
    }

    static String nameOf(Path path) {
        return Objects.toString(path.getFileName(), "");
    }
}
