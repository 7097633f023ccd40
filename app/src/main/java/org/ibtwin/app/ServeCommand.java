package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.web.Endpoint;
import org.ibtwin.app.internal.web.WebServer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Starts a web page with a map of the fabric, on which you can find faults, follow paths, break"
                + " things and watch. It needs no network, and runs until Ctrl-C.",
        footer = {
            "  ibtwin serve examples/two-level.txt",
            "  ibtwin serve fabric.txt errors.txt --tables opensm-lfts.dump",
            "  ibtwin serve ~/.local/state/ibtwin/history.db",
            "  ibtwin serve examples/radar.yaml --port 0"
        })
final class ServeCommand extends Subcommand {
    private static final int USUAL_PORT = 8642;

    @Mixin
    ExhibitArguments files = new ExhibitArguments();

    @Option(
            names = "--port",
            paramLabel = "N",
            order = 100,
            description = "The default is 8642, and 0 takes any that is free.")
    @Nullable
    Integer port;

    @Option(
            names = "--listen",
            paramLabel = "HOST[:PORT]",
            order = 101,
            description = "The address, such as 0.0.0.0 for all. Any but loopback, the default, takes a token.")
    String address = "127.0.0.1";

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            order = 102,
            description = "Ask for the token in this file, on loopback too. By default one is made up where needed.")
    @Nullable
    Path tokenFile;

    @Override
    ExitStatus run(Console console) throws IOException {
        Endpoint endpoint = endpoint();
        try (Termination termination = new Termination();
                Exhibit exhibit = files.open(console);
                Api api = new Api(exhibit, console);
                WebServer server = WebServer.start(endpoint, console, api::addTo)) {
            Semaphore stop = new Semaphore(0);
            termination.onSignal(stop::release, true);
            console.out().write(server.url("/") + "\n");
            console.out().flush();
            console.remark("Open this in a browser. Ctrl-C ends it.");
            stop.acquire();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return ExitStatus.SUCCESS;
    }

    private Endpoint endpoint() {
        Endpoint named = Endpoint.parse(address, USUAL_PORT);
        Endpoint placed = port == null ? named : named.withPort(port);
        return tokenFile == null ? placed : placed.withTokenFrom(tokenFile);
    }
}
