package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A small study with a combination that cannot run, and what it leaves behind. */
final class Studies {
    static final int RUNS = 12;

    private Studies() {}

    /** Of its runs, the last four name a host that is not there. */
    static Path withBadValue(Path folder) throws IOException {
        return write(folder, """
                vary:
                  workloads.hosts: [8, 16, "node[01-02],nobody"]
                seeds: 1..2
                failures: [none, "rate node01:1 1xHDR"]
                """);
    }

    static Path write(Path folder, String rest) throws IOException {
        Files.createDirectories(folder);
        Files.copy(Run.EXAMPLE, folder.resolve("fabric.txt"), StandardCopyOption.REPLACE_EXISTING);
        return Files.writeString(folder.resolve("study.yaml"), """
                version: 1
                scenario:
                  fabric: fabric.txt
                  workloads:
                    - {workload: permutation, size: 32KiB}
                """ + rest);
    }

    static List<String> gathered(Path results) throws IOException {
        List<String> texts = new ArrayList<>();
        for (String name : List.of("runs.csv", "summary.csv", "results.json")) {
            texts.add(Files.readString(results.resolve(name)));
        }
        return texts;
    }

    /** Returns each run's file with what tells it from a later file of that name. */
    static Map<Path, Instant> stored(Path results) {
        Map<Path, Instant> files = new TreeMap<>();
        Stream.ofNullable(results.resolve("runs").toFile().listFiles())
                .flatMap(Stream::of)
                .flatMap(shard -> Stream.of(shard.listFiles((_, name) -> name.endsWith(".json"))))
                .forEach(file -> files.put(file.toPath(), Instant.ofEpochMilli(file.lastModified())));
        return files;
    }
}
