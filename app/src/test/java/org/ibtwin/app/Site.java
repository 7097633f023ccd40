package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Device;

/** {@code ibtwin serve}, inside the test's process and on a free port of loopback. */
final class Site implements AutoCloseable {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Thread thread;
    private final URI url;

    /** Takes the command's arguments, such as the fabric's file. */
    Site(Object... args) {
        String[] words = Stream.concat(
                        Stream.of("serve", "--port", "0"), Stream.of(args).map(String::valueOf))
                .toArray(String[]::new);
        CompletableFuture<String> printed = new CompletableFuture<>();
        OutputStream out = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                printed.complete(toString(UTF_8).strip());
            }
        };
        thread = Thread.ofPlatform().start(() -> {
            Main.run(new Console(InputStream.nullInputStream(), out, Device.FILE, err, Device.FILE), words);
            printed.completeExceptionally(new AssertionError(printed()));
        });
        url = URI.create(printed.join());
    }

    /** Returns the one that it printed. */
    URI url() {
        return url;
    }

    /** Takes a path such as {@code /api/fabric} or {@code /#/design?hosts=64}. */
    URI at(String path) {
        return url.resolve(path);
    }

    /** Returns what the server has told its terminal, such as the trace of a bug. */
    String printed() {
        return err.toString(UTF_8);
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
