package org.ibtwin.twin.internal.sm;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.LongToIntFunction;
import org.ibtwin.formats.internal.Guid2Lid;

/** The {@code guid2lid} of a state folder, by which ports get their LIDs back after a power cut. */
record LidFile(Path folder) {
    Path path() {
        return folder.resolve("guid2lid");
    }

    Map<Long, Integer> read() {
        return path().toFile().length() == 0 ? Map.of() : Guid2Lid.read(path());
    }

    /** Leaves the old file or the new one, whenever the process or the machine stops. */
    void write(Map<Long, Integer> firstLidsByGuid, LongToIntFunction lidCount) throws IOException {
        StringBuilder text = new StringBuilder();
        firstLidsByGuid.forEach(
                (guid, lid) -> text.append(Guid2Lid.entry(guid, lid, lid + lidCount.applyAsInt(guid) - 1)));
        Files.createDirectories(folder);
        Path draft = folder.resolve(".guid2lid-" + ProcessHandle.current().pid());
        try {
            Files.writeString(draft, text);
            try (FileChannel written = FileChannel.open(draft, WRITE)) {
                written.force(true);
            }
            Files.move(draft, path(), ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
