package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.app.internal.metrics.Metrics;
import org.ibtwin.app.internal.web.Endpoint;
import org.ibtwin.app.internal.web.WebServer;
import org.ibtwin.fabric.InputException;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.manager.internal.CollectorOptions;
import org.ibtwin.twin.internal.sm.CollectRun;
import org.ibtwin.twin.internal.sm.SmSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Reads the cabling, tables and counters of the subnet at a port of this machine, and adds them to the history."
                    + " It only reads, and never resets a counter.",
            "Tested against ibsim and the twin, not on hardware."
        },
        footer = {
            "  ibtwin collect --baseline",
            "  ibtwin collect --every 1min --listen 9315",
            "  ibtwin collect --textfile /var/lib/prometheus/node-exporter/ibtwin.prom"
        })
final class CollectCommand extends ReportingCommand {
    /** That of infiniband_exporter. */
    private static final int USUAL_PORT = 9315;

    private static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(1);

    @Option(
            names = "--every",
            paramLabel = "TIME",
            description = "Read at this interval, such as 5min or 60s, until stopped. The default is once.")
    @Nullable
    String every;

    @Option(names = "--baseline", description = "Take the fabric to be well now.")
    boolean baseline;

    @Mixin
    HistoryOption history = new HistoryOption();

    @Option(
            names = "--listen",
            paramLabel = "[HOST:]PORT",
            description =
                    "With --every, serve /metrics to Prometheus. Any HOST but loopback, the default, needs --token-file.")
    @Nullable
    String address;

    @Option(names = "--token-file", paramLabel = "FILE", description = "Ask Prometheus for the token in this file.")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--textfile",
            paramLabel = "FILE",
            description = "Write the metrics to this file, for node_exporter's textfile collector.")
    @Nullable
    Path textfile;

    @Option(
            names = "--mad-rate",
            paramLabel = "N",
            description = "Send at most N MADs a second. The default is ${DEFAULT-VALUE}.")
    int madRate = CollectorOptions.USUAL_MADS_PER_SECOND;

    @Option(names = "--config", paramLabel = "FILE", description = "Take the M_Key and the port of this opensm.conf.")
    @Nullable
    Path config;

    @Mixin
    LocalPortOptions local = new LocalPortOptions();

    @Mixin
    FabricOptions naming = new FabricOptions();

    @Override
    ExitStatus run(Console console) throws IOException {
        Optional<Endpoint> endpoint = endpoint();
        if (every == null) {
            return super.run(console);
        }
        Duration interval = interval(every);
        return withMonitor(console, (run, monitor) -> {
            Optional<WebServer> server =
                    endpoint.map(at -> WebServer.start(at, console, routes -> Metrics.mount(routes, monitor::metrics)));
            try {
                // The token stays out of the log.
                server.ifPresent(started ->
                        console.remark("Serving " + started.url(Metrics.PATH).replaceFirst("\\?.*", "")));
                run.sweepEvery(interval, monitor::follow);
            } finally {
                server.ifPresent(WebServer::close);
            }
            return ExitStatus.SUCCESS;
        });
    }

    @Override
    Report answer(Console console) {
        return withMonitor(
                console,
                (run, monitor) -> monitor.keep(
                        run.sweep().orElseThrow(() -> new InputException("stopped early, so nothing was added")),
                        baseline));
    }

    private <T> T withMonitor(Console console, BiFunction<CollectRun, Monitor, T> work) {
        SmSettings settings = new SmSettings(
                Optional.ofNullable(config),
                new SmSettings.Overrides(Optional.empty(), Optional.empty(), Optional.empty()));
        CollectorOptions options =
                new CollectorOptions(madRate, settings.options().mKey().key());
        try (Termination termination = new Termination();
                CollectRun run = new CollectRun(local.choice(settings.portGuid()), options, naming.names());
                History opened = History.openOrCreate(history.file())) {
            termination.onSignal(run::stop, every != null);
            return work.apply(
                    run, new Monitor(opened, run.port(), Optional.ofNullable(textfile), address != null, console));
        }
    }

    private Duration interval(String text) {
        if (json || baseline) {
            throw new InputException("--json and --baseline are for one reading; leave out --every");
        }
        Duration interval = Moments.duration(text);
        if (interval.compareTo(SHORTEST_INTERVAL) < 0) {
            throw new InputException("--every is 1s or more, not " + text);
        }
        return interval;
    }

    /** Prometheus could not keep up with a token that is made up at each start. */
    private Optional<Endpoint> endpoint() {
        if (address == null ? tokenFile != null : every == null) {
            throw new InputException(
                    "--listen needs --every, and --token-file needs --listen; for one reading, use --textfile");
        }
        Optional<Endpoint> endpoint = Optional.ofNullable(address).map(text -> Endpoint.parse(text, USUAL_PORT));
        Path file = tokenFile;
        if (file == null && endpoint.flatMap(Endpoint::token).isPresent()) {
            throw new InputException("--listen " + address
                    + " is open to other machines; give --token-file too, made with 'openssl rand -hex 16'");
        }
        return file == null ? endpoint : endpoint.map(at -> at.withTokenFrom(file));
    }
}
