package org.ibtwin.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.OutputFiles;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.Guid2LidWriter;
import org.ibtwin.formats.LftsWriter;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.MulticastTree;
import org.ibtwin.twin.internal.OpenSmExport;
import org.ibtwin.twin.internal.RoutePlan;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Computes forwarding tables, verifies and scores them, and writes them for OpenSM.",
        footer = {
            "  ibtwin route fabric.txt -o tables",
            "  ibtwin route fabric.txt --from /var/log/opensm-lfts.dump -o tables",
            "  ibtwin route fabric.txt --engine updn --roots 'spine[1-4]'"
        })
final class RouteCommand extends ReportingCommand {
    @Mixin
    FabricArgument fabric = new FabricArgument();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "Write opensm-lfts.dump and guid2lid into this folder.")
    @Nullable
    Path output;

    @Option(
            names = "--from",
            paramLabel = "OLD",
            description = "Repair these tables with as few changes as possible, and show what fresh ones would gain.")
    @Nullable
    Path oldTables;

    @Option(
            names = "--multicast",
            paramLabel = "HOSTS",
            description = "Also show the tree of a multicast group of these hosts. Repeat it for more groups.")
    List<String> multicastGroups = new ArrayList<>();

    @Mixin
    EngineArguments routing = new EngineArguments();

    @Override
    Report answer(Console console) {
        if (output != null && routing.virtualLanes != null && routing.virtualLanes > 1) {
            throw new InputException("OpenSM's table file carries no service levels, so routes on several lanes could"
                    + " deadlock once loaded; leave out --vls, or -o");
        }
        FabricFile file = fabric.read(console);
        RoutedFabric routed = routing.route(options -> RoutedFabric.of(file, options), console);
        MulticastReport trees = new MulticastReport(MulticastTree.of(routed.fabric(), multicastGroups));
        RoutePlan plan = oldTables == null ? RoutePlan.fresh(routed) : RoutePlan.repair(routed, oldTables);
        console.notices(plan.notices());
        if (output == null || !plan.mayBeWritten()) {
            return new RouteReport(plan, trees, Optional.empty());
        }
        OpenSmExport export = new OpenSmExport(routed.fabric(), output);
        write(plan.result().routes().tables(), export);
        if (plan.isFitToLoad()) {
            console.notices(export.warnings());
        }
        return new RouteReport(plan, trees, Optional.of(export));
    }

    private static void write(ForwardingTables tables, OpenSmExport export) {
        try (OutputFiles files = new OutputFiles()) {
            files.write(export.tablesFile(), out -> LftsWriter.write(tables, out));
            files.writeText(export.guid2lidFile(), out -> Guid2LidWriter.write(tables.fabric(), out));
            files.commit();
        }
    }
}
