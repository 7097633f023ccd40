package org.ibtwin.formats.internal.observed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.FabricFormat;

/** The files that ibdiagnet leaves in its folder. They share a name, and differ in their endings. */
public final class Ibdiagnet {
    static final String TOOL = "ibdiagnet";

    /** The best source of the cabling comes first. */
    private static final List<String> WITH_CABLING = List.of("db_csv", "ibnetdiscover", "lst", "net_dump");

    private static final List<String> BEYOND_DATABASE = List.of("db_csv", "net_dump", "net_dump_ext", "cables");
    private static final List<String> READ = Stream.of(
                    WITH_CABLING, BEYOND_DATABASE, List.of("pm", "nodes_info", "pkey", "sm"))
            .flatMap(List::stream)
            .distinct()
            .toList();
    private static final String TABLES = "fdbs";

    private final Path folder;
    private final List<Path> files;

    private Ibdiagnet(Path folder, List<Path> files) {
        this.folder = folder;
        this.files = files;
    }

    /** Tells which of the formats that only ibdiagnet has starts with this line, if any does. */
    public static Optional<FabricFormat> formatStartedBy(String line) {
        if (DatabaseParser.START.matcher(line.strip()).matches()) {
            return Optional.of(FabricFormat.DB_CSV);
        }
        return NetDumpParser.SWITCH.matcher(line.strip()).matches()
                ? Optional.of(FabricFormat.NET_DUMP)
                : Optional.empty();
    }

    public static boolean hasWrittenTo(Path folder) {
        return Files.isDirectory(folder) && !in(folder).files.isEmpty();
    }

    static Ibdiagnet in(Path folder) {
        List<Path> all =
                Folders.entries(folder).stream().filter(Files::isRegularFile).toList();
        Set<String> stems = all.stream()
                .filter(file -> WITH_CABLING.contains(ending(file)))
                .filter(file -> stem(file).startsWith(TOOL) || ending(file).equals("db_csv"))
                .map(Ibdiagnet::stem)
                .collect(Collectors.toSet());
        return new Ibdiagnet(
                folder, all.stream().filter(file -> stems.contains(stem(file))).toList());
    }

    boolean owns(Path file) {
        return files.contains(file);
    }

    /** Gives a snapshot for each run, oldest first, since a run leaves the files of earlier ones that it does not write. */
    Observations read(Function<List<Path>, Observations> reader) {
        boolean hasDatabase = files.stream().anyMatch(file -> ending(file).equals("db_csv"));
        Observations parts = reader.apply((hasDatabase ? BEYOND_DATABASE : READ)
                .stream().flatMap(this::endingIn).toList());
        Instant newest = parts.snapshots().stream()
                .flatMap(part -> part.time().stream())
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
        List<Notice> notices = new ArrayList<>(parts.notices());
        Map<Instant, Readings> runs = new TreeMap<>();
        for (Snapshot part : parts.snapshots()) {
            Instant time = part.time().orElse(newest);
            Optional<Instant> known = Optional.of(time).filter(_ -> !newest.equals(Instant.MIN));
            runs.computeIfAbsent(time, _ -> new Readings(folder.toString(), TOOL, known))
                    .addAll(part);
            if (time.isBefore(newest)) {
                notices.add(new Notice("older-file", part.source() + ": this is left from an earlier run, at " + time));
            }
        }
        return new Observations(runs.values().stream().map(Readings::build).toList(), notices);
    }

    List<Path> tables() {
        return endingIn(TABLES).toList();
    }

    private Stream<Path> endingIn(String ending) {
        return files.stream().filter(file -> ending(file).equals(ending));
    }

    private static String ending(Path file) {
        String name = nameOf(file);
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static String stem(Path file) {
        String name = nameOf(file);
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    private static String nameOf(Path file) {
        return Folders.nameOf(file).replaceFirst("\\.gz$", "");
    }
}
