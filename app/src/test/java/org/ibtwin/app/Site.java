package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.URI;
import java.util.Arrays;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Device;
import org.ibtwin.app.internal.web.Endpoint;
import org.ibtwin.app.internal.web.WebServer;

/** What {@code ibtwin serve} serves, inside the test's process and on a free port of loopback. */
final class Site implements AutoCloseable {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final Api api;
    private final WebServer server;

    /** Takes the command's arguments, such as the fabric's file. */
    Site(Object... args) {
        Console console = new Console(InputStream.nullInputStream(), printed, Device.FILE, printed, Device.FILE);
        ServeCommand command = new ServeCommand();
        command.parser("serve")
                .parseArgs(Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        api = new Api(command.files.open(console), console);
        server = WebServer.start(Endpoint.loopback(0), console, api::addTo);
    }

    /** Takes a path such as {@code /api/fabric} or {@code /#/design?hosts=64}. */
    URI at(String path) {
        return URI.create(server.url(path));
    }

    /** Returns what the server has told its terminal, such as the trace of a bug. */
    String printed() {
        return printed.toString(UTF_8);
    }

    @Override
    public void close() {
        server.close();
        api.close();
    }
}
