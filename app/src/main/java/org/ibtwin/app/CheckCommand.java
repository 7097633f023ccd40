package org.ibtwin.app;

import java.util.List;
import org.ibtwin.app.internal.Console;
import org.ibtwin.formats.FabricFile;

final class CheckCommand extends IllustratedCommand {
    final FabricArgument fabric = include(new FabricArgument());
    final CheckArguments against = include(new CheckArguments());
    boolean all;

    CheckCommand() {
        super("check");
        describe(
                "Finds what is wrong with a fabric, and with its routes, cabling and partitions. Ends with"
                        + " status 1 if it finds an error.",
                "  ibtwin check examples/two-level.txt",
                "  ibtwin check fabric.txt --tables /var/log/opensm-lfts.dump",
                "  ibnetdiscover | ibtwin check - --plan cables.csv");
        flag("--all")
                .help("List every finding and member, not only the first of each kind.")
                .into(boolean.class, given -> all = given);
    }

    @Override
    Illustrated answer(Console console) {
        FabricFile file = fabric.read(console);
        CheckReport report = CheckReport.of(file, against.read(file.fabric(), fabric, console), all);
        FindingsAnswer findings = new FindingsAnswer(file.fabric(), List.of(report.asPart(console.notices())));
        console.notices(report.result().notices());
        String title = fabric.title("");
        return new Illustrated(report, title, answers -> findings.writeAsAnswers(answers, title));
    }
}
