package org.ibtwin.twin.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;

/** SHA-256. Texts are in hex. */
public final class Digests {
    /** Links in sysfs lead in circles. So many levels reach from an adapter to its slot. */
    private static final int LEVELS_BEHIND_LINK = 2;

    /** The file by which a folder of results is known. */
    public static final String RESULTS_MARKER = "ibtwin-results.json";

    private Digests() {}

    public static byte[] sha256(byte[] content) {
        return sha256().digest(content);
    }

    /** No two lists have one digest because of where their texts are cut. */
    public static String of(List<String> texts) {
        MessageDigest digest = sha256();
        texts.forEach(text -> digest.update((text.length() + ":" + text).getBytes(UTF_8)));
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Of a folder, takes the files down to so many levels. */
    public static String ofContent(Path path, int depth) {
        try {
            return Files.isDirectory(path) ? ofFolder(path, depth) : ofFile(path);
        } catch (IOException e) {
            // The run will say what is wrong, with the line that names the file.
            return "nothing readable";
        }
    }

    private static String ofFolder(Path folder, int depth) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return of(files.filter(file -> Files.isRegularFile(file) || (depth > 1 && mayHoldInputs(file)))
                    .sorted()
                    .map(file -> file.getFileName() + " "
                            + ofContent(
                                    file,
                                    Files.isSymbolicLink(file) ? Math.min(depth - 1, LEVELS_BEHIND_LINK) : depth - 1))
                    .toList());
        }
    }

    /** A study's results may lie in a folder that it reads, and begin as an empty one. */
    private static boolean mayHoldInputs(Path folder) {
        String[] names = folder.toFile().list();
        return names != null && names.length > 0 && !Arrays.asList(names).contains(RESULTS_MARKER);
    }

    private static String ofFile(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InputException(file + ": a study reads its files many times, so save this one as a plain file");
        }
        MessageDigest digest = sha256();
        try (OutputStream out = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            Files.copy(file, out);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every Java has it", e);
        }
    }
}
