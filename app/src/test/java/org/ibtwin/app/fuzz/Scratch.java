package org.ibtwin.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.ibtwin.formats.internal.TextInput;

/** The one folder whose files a fuzzed input can reach. */
final class Scratch {
    /** Any slash but that of a rate such as GB/s, and the backslash with which YAML could spell one. */
    private static final Pattern WAY_OUT = Pattern.compile("\\\\|(?<![Bb])/|/(?!s)");

    private final Path folder;

    /** Goes one level down, since an input may name {@code ..}. */
    Scratch(Path root) throws IOException {
        folder = Files.createDirectories(root.resolve("files"));
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    Path write(String name, byte[] content) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.write(path(name), content);
    }

    Path write(String name, String content) throws IOException {
        return write(name, content.getBytes(UTF_8));
    }

    /** Writes a file that may name others. */
    Path writeConfined(String name, byte[] content) throws IOException {
        return write(name, confined(content));
    }

    /** The text is decoded first, so that gzip or UTF-16 cannot hide a path. */
    static String confined(byte[] content) {
        try (TextInput input = TextInput.of(new ByteArrayInputStream(content), "input")) {
            return WAY_OUT.matcher(input.rest()).replaceAll("_");
        }
    }
}
