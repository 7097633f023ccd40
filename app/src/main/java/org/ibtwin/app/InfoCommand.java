package org.ibtwin.app;

import org.ibtwin.app.internal.Console;
import org.ibtwin.formats.FabricFile;

final class InfoCommand extends ReportingCommand {
    final FabricArgument fabric = include(new FabricArgument());

    InfoCommand() {
        describe(
                "Counts the nodes and links of a fabric, and tells its shape and its mix of rates.",
                "  ibtwin info examples/two-level.txt",
                "  ibnetdiscover | ibtwin info - --json");
    }

    @Override
    Report answer(Console console) {
        FabricFile file = fabric.read(console);
        console.notices(file.conflicts());
        return new InfoReport(file);
    }
}
