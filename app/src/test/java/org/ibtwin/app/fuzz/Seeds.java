package org.ibtwin.app.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds inputs to start from, in the checkout and in the corpus of real files if there is one. */
record Seeds(Path checkout, Optional<Path> corpus) {
    /** Longer inputs slow a fuzzer down more than they teach it. */
    static final int MAX_BYTES = 6000;

    /** Returns the start of each file whose path in the checkout or the corpus matches a glob. */
    List<byte[]> files(String glob, String... more) throws IOException {
        List<byte[]> seeds = new ArrayList<>(texts(more));
        List<Path> folders = new ArrayList<>(
                List.of(checkout.resolve("examples"), checkout.resolve("formats/src/test/resources/org/ibtwin")));
        corpus.ifPresent(folders::add);
        for (Path folder : folders) {
            for (Path file : matching(folder, glob)) {
                seeds.addAll(pieces(Files.readString(file, ISO_8859_1)));
            }
        }
        return seeds;
    }

    static List<byte[]> texts(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
    }

    /** Cuts ibdiagnet's database into its sections, whose parsers would otherwise never be reached. */
    private static List<byte[]> pieces(String text) {
        return Stream.of(text.split("(?m)^(?=START_)"))
                .map(piece ->
                        piece.substring(0, Math.min(piece.length(), MAX_BYTES)).getBytes(ISO_8859_1))
                .toList();
    }

    private static List<Path> matching(Path folder, String glob) throws IOException {
        var matcher = folder.getFileSystem().getPathMatcher("glob:" + glob);
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> Files.isRegularFile(file) && matcher.matches(folder.relativize(file)))
                    .sorted()
                    .toList();
        }
    }
}
