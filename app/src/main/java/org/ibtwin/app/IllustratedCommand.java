package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Path;
import org.ibtwin.app.internal.Console;
import org.jspecify.annotations.Nullable;

/** A command whose answer can also be sent to a colleague, as one HTML file. */
abstract class IllustratedCommand extends ReportingCommand {
    @Nullable
    Path reportFile;

    private final String kind;

    IllustratedCommand(String kind) {
        this.kind = kind;
        option("--report", "FILE.html")
                .order(Integer.MAX_VALUE - 1)
                .help("Also write the result as one web page that needs no other file.")
                .into(Path.class, file -> reportFile = file);
    }

    @Override
    abstract Illustrated answer(Console console);

    /** The result is printed first, so that a full disk does not lose it. */
    @Override
    ExitStatus run(Console console) throws IOException {
        Illustrated answer = answer(console);
        ExitStatus status = show(answer, console);
        if (reportFile != null) {
            console.out().flush();
            answer.writeHtml(kind, reportFile, console);
        }
        return status;
    }
}
