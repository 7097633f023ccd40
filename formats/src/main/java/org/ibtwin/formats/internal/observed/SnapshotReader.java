package org.ibtwin.formats.internal.observed;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.formats.TablesFile;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.Notices;
import org.ibtwin.formats.internal.TextInput;

/**
 * Reads what tools print about a fabric, and tells the tool by content. A file may hold the output of several tools,
 * runs and hosts, and a dump of the fabric too. Input that holds nothing of use gives an {@link InputException}.
 */
public final class SnapshotReader {
    /** Enough for {@code HOST/sys/class/infiniband}, and an end to links that lead in a circle. */
    private static final int MAX_DEPTH = 6;

    private static final int FILES_SHOWN = 3;

    private final NodeNameMap names;
    private final List<Path> tables = new ArrayList<>();

    private SnapshotReader(NodeNameMap names) {
        this.names = names;
    }

    /** Reads a file, or a folder: ibdiagnet's, a copy of {@code /sys/class/infiniband}, or one with such files. */
    public static Observations read(Path path) {
        return read(List.of(path), NodeNameMap.empty());
    }

    /** Reads files and folders in any order. Tables go with the newest fabric, but ibdiagnet's with its own. */
    public static Observations read(List<Path> paths, NodeNameMap names) {
        SnapshotReader reader = new SnapshotReader(names);
        Observations read = Observations.join(
                paths.stream().map(path -> reader.readPath(path, 0)).toList());
        return withTables(read, reader.tables).narrowed();
    }

    /** Reads a stream to its end and closes it. Messages call it {@code name}. */
    public static Observations read(InputStream stream, String name, NodeNameMap names) {
        try (TextInput input = TextInput.of(stream, name)) {
            input.next();
            return readRest(input, names);
        }
    }

    /** Reads an input from its current line on. */
    public static Observations readRest(TextInput input, NodeNameMap names) {
        Transcript transcript = new Transcript(input, names);
        Observations read = transcript.read();
        if (transcript.hasTables() && read.snapshots().isEmpty()) {
            throw new InputException(
                    input.name() + ": tables cannot be read from here; save them to a file, and name that");
        }
        return read.narrowed();
    }

    /** Reads only the files that ibdiagnet wrote, without its tables. */
    public static Observations readIbdiagnet(Path folder, NodeNameMap names) {
        SnapshotReader reader = new SnapshotReader(names);
        return Ibdiagnet.in(folder).read(files -> reader.readEach(folder, files, 0));
    }

    private Observations readPath(Path path, int depth) {
        if (!Files.isDirectory(path)) {
            return readFile(path);
        }
        if (Sysfs.isAdapter(path)) {
            return Sysfs.read(path, List.of(path));
        }
        List<Path> entries = depth < MAX_DEPTH ? Folders.entries(path) : List.of();
        List<Path> adapters = entries.stream().filter(Sysfs::isAdapter).toList();
        Ibdiagnet ibdiagnet = Ibdiagnet.in(path);

        List<Path> others = entries.stream()
                .filter(entry -> !adapters.contains(entry) && !ibdiagnet.owns(entry))
                .filter(entry -> Files.isRegularFile(entry) || Files.isDirectory(entry))
                .toList();
        Observations all = Observations.join(List.of(
                withTables(ibdiagnet.read(files -> readEach(path, files, depth)), ibdiagnet.tables()),
                adapters.isEmpty() ? Observations.join(List.of()) : Sysfs.read(path, adapters),
                readEach(path, others, depth + 1)));
        if (all.snapshots().isEmpty() && tables.isEmpty()) {
            throw new InputException(
                    path + ": nothing in this folder can be read; give the folder that ibdiagnet wrote,"
                            + " or a copy of /sys/class/infiniband as 'cp -rH /sys/class/infiniband/* FOLDER' makes it");
        }
        return all;
    }

    private Observations readFile(Path file) {
        try (TextInput input = TextInput.open(file, Limits.MAX_TABLE_BYTES)) {
            input.next();
            Transcript transcript = new Transcript(input, names);
            Observations read = transcript.read();
            if (transcript.hasTables()) {
                tables.add(file);
            }
            return read;
        }
    }

    /** A file that nobody named may be anything, so it costs only itself. */
    private Observations readEach(Path folder, List<Path> paths, int depth) {
        List<Observations> parts = new ArrayList<>();
        Notices skipped = new Notices();
        for (Path path : paths) {
            try {
                parts.add(readPath(path, depth));
            } catch (InputException e) {
                String reason = String.valueOf(e.getMessage()).replaceFirst("; give .*", "");
                skipped.add("skipped-file", folder.toString(), "some files could not be used", reason);
            }
        }
        Observations all = Observations.join(parts);
        return new Observations(
                all.snapshots(),
                Stream.concat(fewOfEach(all.notices()), skipped.toList().stream())
                        .toList());
    }

    /** A folder with a file for each host would say the same a thousand times. */
    private static Stream<Notice> fewOfEach(List<Notice> notices) {
        Map<String, List<Notice>> byCode =
                notices.stream().collect(Collectors.groupingBy(Notice::code, LinkedHashMap::new, Collectors.toList()));
        return byCode.values().stream().flatMap(alike -> {
            Notice first = alike.getFirst();
            String others = "; and likewise in " + Listing.count(alike.size() - 1, "more file");
            return alike.size() <= FILES_SHOWN
                    ? alike.stream()
                    : Stream.of(new Notice(first.code(), first.message() + others)
                            .withItems(alike.stream().map(Notice::message).toList()));
        });
    }

    private static Observations withTables(Observations read, List<Path> tables) {
        if (tables.isEmpty()) {
            return read;
        }
        Fabric fabric = read.fabric()
                .orElseThrow(() -> new InputException(
                        tables.getFirst() + ": tables mean nothing without their fabric; give its dump too"));
        TablesFile file = TablesReader.read(tables, fabric);
        List<Snapshot> snapshots = read.snapshots().stream()
                .map(snapshot -> snapshot.fabric().equals(Optional.of(fabric))
                        ? snapshot.toBuilder().tables(file.tables()).build()
                        : snapshot)
                .toList();
        return new Observations(
                snapshots,
                Stream.concat(read.notices().stream(), file.notices().stream()).toList());
    }
}
