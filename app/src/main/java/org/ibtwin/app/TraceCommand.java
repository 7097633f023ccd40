package org.ibtwin.app;

import org.ibtwin.app.internal.Console;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.Journey;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Follows a packet through the forwarding tables, hop by hop, and tells where a message's time goes.",
        footer = {
            "  ibtwin trace examples/two-level.txt node01 node32 --all-paths",
            "  ibtwin trace examples/two-level.txt node01 node32 --size 4KiB --ber 1e-4",
            "  ibtwin trace fabric.txt 'gpu07 mlx5_2' 415 --tables opensm-lfts.dump"
        })
final class TraceCommand extends ReportingCommand {
    static final long USUAL_BYTES = 8;

    @Mixin
    FabricArgument fabric = new FabricArgument();

    @Parameters(
            index = "1",
            paramLabel = "SRC",
            description = "The sender: a host name, description, GUID or LID, or NODE:PORT.")
    String source = "";

    @Parameters(index = "2", paramLabel = "DST", description = "The receiver, named likewise.")
    String destination = "";

    @Mixin
    PartitionArguments partitions = new PartitionArguments();

    @Option(names = "--all-paths", description = "Also show every path that adaptive routing could take.")
    boolean allPaths;

    @Option(
            names = "--size",
            paramLabel = "BYTES",
            converter = Converters.Bytes.class,
            description = "The message that the latency budget is for. The default is 8 bytes.")
    long bytes = USUAL_BYTES;

    @Option(names = "--seed", paramLabel = "N", description = "Fixes the lengths that are drawn from a range.")
    long seed = 1;

    @Mixin
    SettingsArguments devices = SettingsArguments.ofIdlePath();

    @Mixin
    MeasuredArguments measured = new MeasuredArguments();

    @Mixin
    RoutesArguments routes = new RoutesArguments();

    @Override
    Report answer(Console console) {
        SimulationSettings settings = devices.settings(fabric.path, seed);
        FabricFile file = measured.applyTo(fabric.read(console), console);
        RoutedFabric routed = routes.route(options -> RoutedFabric.ofAllParts(file, options), console);
        Journey journey = Journey.between(routed.routes(), source, destination);
        journey =
                partitions.applyTo(routed.fabric(), console).map(journey::under).orElse(journey);
        console.notices(settings.warnings(routed.fabric()));
        return new TraceReport(journey, journey.budget(bytes, settings), routed.engine(), allPaths);
    }
}
