package org.ibtwin.app;

import java.nio.file.Path;
import org.ibtwin.app.internal.Console;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.PlanFile;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.formats.TablesFile;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.health.CheckOptions;
import org.jspecify.annotations.Nullable;

/** What a fabric is checked against. */
final class CheckArguments extends OptionGroup {
    @Nullable
    Path tables;

    @Nullable
    Path plan;

    final PartitionArguments partitions;

    CheckArguments() {
        option("--tables", "PATH")
                .help("Today's routes: opensm-lfts.dump, the output of dump_fts, an .fdbs file, or a folder"
                        + " of ibroute files.")
                .into(Path.class, file -> tables = file);
        option("--plan", "FILE")
                .help("Compare the cables with a list in CSV, UFM's .ndt, an ibdm .topo, or an earlier dump.")
                .into(Path.class, file -> plan = file);
        partitions = include(new PartitionArguments());
    }

    /** Reads the files, and tells the user what was skipped. */
    CheckOptions read(Fabric fabric, FabricOptions naming, Console console) {
        CheckOptions options = CheckOptions.defaults();
        if (plan != null) {
            PlanFile read = PlanReader.read(plan, naming.names());
            console.notices(read.notices());
            options = options.withPlan(read.plan());
        }
        options =
                partitions.applyTo(fabric, console).map(options::withPartitions).orElse(options);
        if (tables != null) {
            TablesFile read = TablesReader.read(tables, fabric);
            console.notices(read.notices());
            options = options.withRoutes(Routes.onOneLane(read.tables()));
        }
        return options;
    }
}
