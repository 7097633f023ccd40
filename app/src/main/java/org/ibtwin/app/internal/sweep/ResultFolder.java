package org.ibtwin.app.internal.sweep;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.app.internal.OutputFiles;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.twin.internal.Digests;
import org.ibtwin.twin.internal.scenario.Figure;
import org.ibtwin.twin.internal.sweep.Run;
import org.ibtwin.twin.internal.sweep.RunResult;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One file for each run, named by its id, so that any number of processes can add to the folder. */
public final class ResultFolder {
    public static final int VERSION = 1;

    private static final String MARKER = Digests.RESULTS_MARKER;
    private static final String SUFFIX = ".json";

    private final Path path;
    private final Map<String, Figure> figures = new ConcurrentHashMap<>();
    private final JsonMapper mapper = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();

    /** Refuses a folder that holds anything else. Makes nothing yet. */
    public ResultFolder(Path path) {
        this.path = path;
        if (Files.exists(path.resolve(MARKER))) {
            requireVersion();
        } else if (Files.isRegularFile(path) || namesIn(path).anyMatch(name -> !name.startsWith("."))) {
            throw new InputException(
                    path + ": this holds something else than a study's results; name a new folder with -o");
        }
    }

    public Path path() {
        return path;
    }

    public void create() {
        if (!Files.exists(path.resolve(MARKER))) {
            write(path.resolve(MARKER), mapper.writeValueAsString(Map.of("version", VERSION)) + "\n");
        }
    }

    /** Does some work while no other ibtwin does any that starts runs here. */
    public void whileLocked(Runnable work, Consumer<Notice> notices) {
        try (FileChannel lock =
                FileChannel.open(path.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (isHeldElsewhere(lock, notices)) {
                throw new InputException(path + ": another ibtwin is at work here; wait for it, or look with --gather");
            }
            work.run();
        } catch (IOException e) {
            throw new InputException(
                    path + ": cannot write here (" + e.getMessage() + "); name another folder with -o", e);
        }
    }

    /** A file that a crash has damaged counts as missing, and so its run is done again. */
    public RunResult read(Run run) {
        try {
            StoredRun stored = mapper.readValue(Files.readAllBytes(fileOf(run)), StoredRun.class);
            return stored == null
                    ? RunResult.MISSING
                    : stored.toResult(name -> figures.computeIfAbsent(name, Figure::parse));
        } catch (IOException | JacksonException | InputException _) {
            return RunResult.MISSING;
        }
    }

    public void save(Run run, RunResult result) {
        write(fileOf(run), mapper.writeValueAsString(StoredRun.of(result)) + "\n");
    }

    /** Returns those that have no result, each id once. What ended in an error gets another try. */
    public List<Run> toDo(List<Run> runs) {
        Set<String> seen = new HashSet<>();
        return runs.stream()
                .filter(run -> seen.add(run.id()) && !read(run).status().hasResult())
                .toList();
    }

    /** Removes what is left of an earlier try. */
    void forget(Run run) {
        fileOf(run).toFile().delete();
    }

    /** Lists the folders, since NFS remembers for a while that a file it was asked for was not there. */
    Set<String> storedIds() {
        Path runs = path.resolve("runs");
        return namesIn(runs)
                .flatMap(shard -> namesIn(runs.resolve(shard)))
                .filter(name -> name.endsWith(SUFFIX))
                .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                .collect(Collectors.toSet());
    }

    static void write(Path file, String text) {
        try (OutputFiles files = new OutputFiles()) {
            files.writeText(file, out -> out.write(text));
            files.commit();
        }
    }

    private Path fileOf(Run run) {
        return path.resolve("runs", run.id().substring(0, 2), run.id() + SUFFIX);
    }

    private void requireVersion() {
        Path marker = path.resolve(MARKER);
        try {
            JsonNode version = mapper.readTree(marker).path("version");
            if (!version.isInt() || version.asInt() != VERSION) {
                throw new InputException(marker + ": this ibtwin keeps results of version " + VERSION + ", not '"
                        + version + "'; use a newer ibtwin, or name a new folder with -o");
            }
        } catch (JacksonException e) {
            throw new InputException(marker + ": cannot be read; name a new folder with -o", e);
        }
    }

    private boolean isHeldElsewhere(FileChannel lock, Consumer<Notice> notices) {
        try {
            return lock.tryLock() == null;
        } catch (OverlappingFileLockException _) {
            return true;
        } catch (IOException _) {
            // Lustre and NFS can be mounted without locks.
            notices.accept(new Notice(
                    "no-locks", path + ": its file system has no locks, so start only one sweep at a time here"));
            return false;
        }
    }

    private static Stream<String> namesIn(Path folder) {
        return Stream.ofNullable(folder.toFile().list()).flatMap(Stream::of);
    }
}
