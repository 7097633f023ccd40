package org.ibtwin.twin.internal.emulation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;

final class Folders {
    private Folders() {}

    /** Removes a folder with all that is in it, and follows no link. Tidying up is no reason to fail. */
    static void remove(Path folder, Consumer<Notice> notices) {
        if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException | UncheckedIOException e) {
            notices.accept(new Notice("folder-left", "cannot remove the temporary folder " + folder + ": " + e));
        }
    }
}
