package org.ibtwin.app;

import java.nio.file.Path;
import java.util.List;
import org.ibtwin.app.internal.Console;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.PartitionsFile;
import org.ibtwin.formats.PartitionsReader;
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

    @Option(
            names = "--partitions",
            paramLabel = "FILE",
            description = "Check OpenSM's partitions.conf, and show who can reach whom.")
    @Nullable
    Path partitions;

    @Option(
            names = "--sm-port",
            paramLabel = "PORT",
            description = "The subnet manager's port, which partitions.conf calls SELF. sminfo prints its GUID.")
    @Nullable
    String managerPort;

    @Option(names = "--all", description = "List every finding and member, not only the first of each kind.")
    boolean all;

    @Override
    Report answer(Console console) {
        if (managerPort != null && partitions == null) {
            throw new InputException("--sm-port only says what SELF means in a partitions.conf; add --partitions");
        }
        FabricFile file = fabric.read(console);
        CheckOptions options = CheckOptions.defaults();
        if (plan != null) {
            PlanFile read = PlanReader.read(plan, fabric.names());
            console.notices(read.notices());
            options = options.withPlan(read.plan());
        }
        if (partitions != null) {
            PartitionsFile read = PartitionsReader.read(partitions);
            console.notices(read.notices());
            options = options.withPartitions(apply(read.partitions(), file.fabric()));
        }
        if (tables != null) {
            TablesFile read = TablesReader.read(tables, file.fabric());
            console.notices(read.notices());
            options = options.withRoutes(Routes.onOneLane(read.tables()));
        }
        CheckResult result = Checker.check(file, options);
        console.notices(result.notices());
        return new CheckReport(result, options.partitions().map(applied -> new PartitionsReport(applied, all)), all);
    }

    private PartitionTables apply(List<Partition> rules, Fabric target) {
        return managerPort == null
                ? PartitionTables.of(target, rules)
                : PartitionTables.of(target, rules, NodeLookup.of(target).port(managerPort));
    }
}
