package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.OutputFiles;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.twin.internal.Digests;
import org.ibtwin.twin.internal.design.DesignFile;

/**
 * Writes a design's files. People fill in the prices and tune the configuration, so a file that is not as ibtwin left
 * it is kept under another name.
 */
final class DesignFolder {
    private final Path folder;
    private final Console console;
    private final Optional<StoredDesign> previous;
    private final Map<String, String> digests = new LinkedHashMap<>();

    DesignFolder(Path folder, Console console) {
        this.folder = folder;
        this.console = console;
        previous = previous(folder);
    }

    /** What cannot be read, as from a newer ibtwin, vouches for no file, and so all are kept. */
    private static Optional<StoredDesign> previous(Path folder) {
        try {
            return Optional.of(StoredDesign.read(folder.resolve(StoredDesign.FILE_NAME)));
        } catch (InputException _) {
            return Optional.empty();
        }
    }

    void write(DesignReport report, Optional<Path> priceList) throws IOException {
        Fabric fabric = report.proposal().design().fabric();
        try (OutputFiles files = new OutputFiles()) {
            for (DesignFile file : DesignFile.values()) {
                StringWriter text = new StringWriter();
                file.write(report.proposal(), fabric, text, console::notices);
                replace(file.fileName(), text.toString().getBytes(UTF_8), files);
            }
            Path record = folder.resolve(StoredDesign.FILE_NAME);
            if (previous.isEmpty() && Files.isRegularFile(record)) {
                keep(record, files);
            }
            files.writeText(record, out -> Json.write(out, json -> writeRecord(json, report, priceList)));
            files.commit();
        }
    }

    /** The price list is named from the folder, so that both can move together. A pipe cannot be read again. */
    private void writeRecord(Json json, DesignReport report, Optional<Path> priceList) {
        report.writeJson(json);
        priceList
                .filter(Files::isRegularFile)
                .map(list -> realPath(folder).relativize(realPath(list)))
                .ifPresent(list -> json.put("price_list", list.toString()));
        json.object("sha256", members -> digests.forEach(members::put));
    }

    private void replace(String name, byte[] content, OutputFiles files) {
        Path file = folder.resolve(name);
        String digest = sha256(content);
        digests.put(name, digest);
        if (Files.isRegularFile(file)) {
            String found = sha256(contentOf(file));
            boolean isUntouched = previous.filter(
                            stored -> found.equals(stored.digests().get(name)))
                    .isPresent();
            if (!isUntouched && !found.equals(digest)) {
                keep(file, files);
            }
        }
        files.write(file, out -> out.write(content));
    }

    private void keep(Path file, OutputFiles files) {
        Path copy = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> folder.resolve("kept-" + number + "-" + file.getFileName()))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
        files.write(copy, out -> Files.copy(file, out));
        console.notices(
                List.of(new Notice("kept-file", file + " is not as ibtwin wrote it, so it is kept as " + copy)));
    }

    private static byte[] contentOf(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new InputException(file + ": cannot be read, and so is not replaced; choose another folder", e);
        }
    }

    private static Path realPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new InputException(path + ": is gone; run the command again", e);
        }
    }

    private static String sha256(byte[] content) {
        return HexFormat.of().formatHex(Digests.sha256(content));
    }
}
