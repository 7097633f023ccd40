package org.ibtwin.app;

import java.nio.file.Path;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.bridge.internal.umad.PortChoice;
import org.ibtwin.fabric.InputException;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.twin.internal.sm.SmRun;
import org.ibtwin.twin.internal.sm.SmSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Manages the subnet at a port of this machine, through libibumad, until it is stopped.",
            "Tested against ibsim, not on hardware: on a real fabric, start with --dry-run."
        },
        footer = {
            "  ibsim-run ibtwin sm --once --explain",
            "  ibtwin sm --dry-run --config /etc/opensm/opensm.conf",
            "  ibtwin sm --device mlx5_0 --priority 5 --partitions partitions.conf"
        })
final class SmCommand extends ReportingCommand {
    @Option(names = "--once", description = "Bring the subnet up, and end.")
    boolean once;

    @Option(names = "--dry-run", description = "Only read the subnet, and print what would change.")
    boolean dryRun;

    @Option(names = "--reroute", description = "Compute new routes, even if the switches hold sound ones.")
    boolean reroute;

    @Option(names = "--explain", description = "Tell each step.")
    boolean explain;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Take the options of this opensm.conf. Those given here go first.")
    @Nullable
    Path config;

    @Option(names = "--partitions", paramLabel = "FILE", description = "Set up the partitions of this partitions.conf.")
    @Nullable
    Path partitions;

    @Option(
            names = {"--engine", "--routing"},
            paramLabel = "NAME",
            description = "The routing engine: ${COMPLETION-CANDIDATES}. The default is auto.")
    @Nullable
    RoutingEngine engine;

    @Option(names = "--roots", paramLabel = "FILE", description = "The GUIDs of the top switches, for updn and ftree.")
    @Nullable
    Path roots;

    @Option(
            names = "--priority",
            paramLabel = "N",
            description = "0 to 15. The manager with the highest becomes the master. The default is 0.")
    @Nullable
    Integer priority;

    @Mixin
    LocalPortOptions local = new LocalPortOptions();

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Keep the LIDs in DIR/guid2lid. The default is within ~/.local/state/ibtwin.")
    @Nullable
    Path state;

    @Override
    Report answer(Console console) {
        boolean ends = once || dryRun;
        if (json && (!ends || explain)) {
            throw new InputException(
                    "--json prints one object at the end; use it with --once or --dry-run," + " and without --explain");
        }
        SmSettings settings = settings();
        PortChoice choice = local.choice(settings.portGuid());
        console.notices(settings.notices());
        SmReport report = new SmReport(console, log());
        try (Termination termination = new Termination();
                SmRun run = new SmRun(settings, choice, Optional.ofNullable(state), report::follow)) {
            termination.onSignal(run::stop, !ends);
            report.begin(run.port(), settings.options());
            if (ends) {
                run.sweepOnce();
            } else {
                run.serve();
                report.stopped();
            }
        }
        return report;
    }

    private SmReport.Log log() {
        if (json) {
            return SmReport.Log.NOTHING;
        }
        return explain ? SmReport.Log.STEPS : SmReport.Log.OUTCOMES;
    }

    private SmSettings settings() {
        SmSettings settings = new SmSettings(
                Optional.ofNullable(config),
                new SmSettings.Overrides(
                        Optional.ofNullable(partitions), Optional.ofNullable(engine), Optional.ofNullable(roots)));
        Optional.ofNullable(priority).ifPresent(given -> settings.change(options -> options.withPriority(given)));
        settings.change(options ->
                options.withDryRun(dryRun).withSingleRun(once && !dryRun).withReroute(reroute));
        return settings;
    }
}
