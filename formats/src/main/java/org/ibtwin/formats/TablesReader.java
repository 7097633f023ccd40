package org.ibtwin.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.Notices;
import org.ibtwin.formats.internal.TextInput;

/** Reads unicast forwarding tables: {@code opensm-lfts.dump}, {@code .fdbs}, or the output of dump_fts or ibroute. */
public final class TablesReader {
    private static final String OPENSM_DUMP = "opensm-lfts.dump";

    private final DumpedTables dumped = new DumpedTables();
    private final Notices notices = new Notices();

    private TablesReader() {}

    /**
     * Reads a file, or a folder of files. Of a folder that holds {@code opensm-lfts.dump}, only that is read.
     *
     * <p>The tables are for {@link LidAssignment#complete(Fabric)} of the fabric, which is the fabric itself if all its
     * LIDs are valid. Entries follow the port GUID that they name to the LID that it has there.
     *
     * @throws InputException if there are no tables, or they are from another fabric
     */
    public static TablesFile read(Path path, Fabric fabric) {
        return read(List.of(path), fabric);
    }

    /** As {@link #read(Path, Fabric)}, for tables that lie in several files or folders. */
    public static TablesFile read(List<Path> paths, Fabric fabric) {
        TablesReader reader = new TablesReader();
        paths.forEach(reader::readPath);
        Fabric addressed = LidAssignment.complete(fabric).fabric();
        ForwardingTables tables =
                new TableMatcher(reader.dumped, addressed, Listing.of(paths, 1), reader.notices).match();
        return new TablesFile(tables, reader.notices.toList());
    }

    private void readPath(Path path) {
        if (!Files.isDirectory(path)) {
            readFile(path);
        } else if (Files.exists(path.resolve(OPENSM_DUMP))) {
            readFile(path.resolve(OPENSM_DUMP));
        } else {
            readFolder(path);
        }
    }

    private void readFile(Path file) {
        try (TextInput input = TextInput.open(file, Limits.MAX_TABLE_BYTES)) {
            TableParser.read(input, dumped);
            notices.addAll(input.notices());
        }
    }

    private void readFolder(Path folder) {
        for (Path file : filesIn(folder)) {
            try {
                readFile(file);
            } catch (InputException e) {
                notices.add(
                        "skipped-file",
                        folder.toString(),
                        "some files could not be used",
                        String.valueOf(e.getMessage()));
            }
        }
        if (dumped.bySwitchGuid.isEmpty()) {
            throw new InputException(
                    folder + ": no file in this folder holds unicast tables; fill it with the output of ibroute");
        }
    }

    private static List<Path> filesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            throw new InputException(folder + ": this folder cannot be listed; check its permissions", e);
        }
    }
}
