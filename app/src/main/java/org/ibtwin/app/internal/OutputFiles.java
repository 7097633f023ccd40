package org.ibtwin.app.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.ibtwin.fabric.InputException;

/**
 * Files that appear whole and together, or not at all. Each is drafted beside its place, and {@link #commit()} renames
 * them all. A failure or Ctrl-C before that leaves the old files as they were, and no drafts.
 */
public final class OutputFiles implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Map<Path, Path> draftsByTarget = new LinkedHashMap<>();
    private final Thread onInterrupt = new Thread(this::discard);
    private boolean discarded;

    /** Writes the content of a file. */
    @FunctionalInterface
    public interface Content<T> {
        void writeTo(T out) throws IOException;
    }

    public OutputFiles() {
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    /** Drafts a file, and makes the folders above it. */
    public void write(Path file, Content<OutputStream> content) {
        try (OutputStream out = new BufferedOutputStream(open(file), BUFFER_BYTES)) {
            content.writeTo(out);
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    public void writeText(Path file, Content<Writer> content) {
        write(file, out -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            content.writeTo(writer);
            writer.flush();
        });
    }

    public synchronized void commit() {
        draftsByTarget.forEach((target, draft) -> {
            try {
                Files.move(draft, target, ATOMIC_MOVE);
            } catch (IOException e) {
                throw cannotWrite(target, e);
            }
        });
        draftsByTarget.clear();
    }

    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException _) {
            // Ctrl-C came first, and the hook is running.
        }
    }

    private synchronized OutputStream open(Path file) throws IOException {
        if (discarded) {
            throw new IOException("interrupted");
        }
        boolean exists = Files.exists(file);
        if (exists && !Files.isRegularFile(file)) {
            // A rename would replace the pipe or device itself.
            return Files.newOutputStream(file);
        }
        Path target = exists ? file.toRealPath() : file.toAbsolutePath();
        Files.createDirectories(Objects.requireNonNull(target.getParent()));
        Path draft = target.resolveSibling(
                ".ibtwin-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        draftsByTarget.put(target, draft);
        OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
        if (exists) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        return out;
    }

    private synchronized void discard() {
        discarded = true;
        draftsByTarget.values().forEach(draft -> draft.toFile().delete());
    }

    private static InputException cannotWrite(Path file, IOException cause) {
        String reason = switch (cause) {
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException e -> e.getFile() + " is no folder";
            case FileSystemException e -> Objects.requireNonNullElse(e.getReason(), "no such folder");
            default -> String.valueOf(cause.getMessage());
        };
        return new InputException(file + ": cannot write it (" + reason + "); choose another place", cause);
    }
}
