package org.ibtwin.app;

import org.ibtwin.app.internal.Console;
import org.ibtwin.formats.FabricFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Counts the nodes and links of a fabric, and tells its shape and its mix of rates.",
        footer = {"  ibtwin info examples/two-level.txt", "  ibnetdiscover | ibtwin info - --json"})
final class InfoCommand extends ReportingCommand {
    @Mixin
    FabricArgument fabric = new FabricArgument();

    @Override
    Report answer(Console console) {
        FabricFile file = fabric.read(console);
        console.notices(file.conflicts());
        return new InfoReport(file);
    }
}
