package org.ibtwin.app;

import java.io.IOException;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Text;

/** A command whose answer is a {@link Report}, shown as text or as JSON. */
abstract class ReportingCommand extends Subcommand {
    boolean json;

    ReportingCommand() {
        flag("--json")
                .order(Integer.MAX_VALUE - 1)
                .help("Print the result as one JSON object.")
                .into(boolean.class, given -> json = given);
    }

    /** Does the work. Notices go to the console as they arise, and the JSON repeats them. */
    abstract Report answer(Console console);

    @Override
    ExitStatus run(Console console) throws IOException {
        return show(answer(console), console);
    }

    final ExitStatus show(Report report, Console console) throws IOException {
        if (json) {
            Json.write(console.out(), members -> report.writeRecord(members, console.notices()));
        } else {
            report.writeText(new Text(console.out(), console.outDevice()));
        }
        return report.isBadNews() ? ExitStatus.BAD_NEWS : ExitStatus.SUCCESS;
    }
}
