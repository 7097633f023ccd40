package org.ibtwin.app;

import java.nio.file.Path;
import org.ibtwin.app.internal.Console;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.PlanFile;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.formats.TablesFile;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.health.CheckResult;
import org.ibtwin.health.Checker;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Finds what is wrong with a fabric, and with its routes, cabling and partitions. Ends with"
                + " status 1 if it finds an error.",
        footer = {
            "  ibtwin check examples/two-level.txt",
            "  ibtwin check fabric.txt --tables /var/log/opensm-lfts.dump",
            "  ibnetdiscover | ibtwin check - --plan cables.csv"
        })
final class CheckCommand extends ReportingCommand {
    @Mixin
    FabricArgument fabric = new FabricArgument();

    @Option(
            names = "--tables",
            paramLabel = "PATH",
            description = "Check today's routes: opensm-lfts.dump, the output of dump_fts, an .fdbs file, or a folder"
                    + " of ibroute files.")
    @Nullable
    Path tables;

    @Option(
            names = "--plan",
            paramLabel = "FILE",
            description = "Compare the cables with a list in CSV, UFM's .ndt, an ibdm .topo, or an earlier dump.")
    @Nullable
    Path plan;

    @Mixin
    PartitionArguments partitions = new PartitionArguments();

    @Option(names = "--all", description = "List every finding and member, not only the first of each kind.")
    boolean all;

    @Override
    Report answer(Console console) {
        FabricFile file = fabric.read(console);
        CheckOptions options = CheckOptions.defaults();
        if (plan != null) {
            PlanFile read = PlanReader.read(plan, fabric.names());
            console.notices(read.notices());
            options = options.withPlan(read.plan());
        }
        options = partitions
                .applyTo(file.fabric(), console)
                .map(options::withPartitions)
                .orElse(options);
        if (tables != null) {
            TablesFile read = TablesReader.read(tables, file.fabric());
            console.notices(read.notices());
            options = options.withRoutes(Routes.onOneLane(read.tables()));
        }
        CheckResult result = Checker.check(file, options);
        console.notices(result.notices());
        return new CheckReport(result, options.partitions().map(applied -> new PartitionsReport(applied, all)), all);
    }
}
