package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Path;
import org.ibtwin.app.internal.Console;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command whose answer can also be sent to a colleague, as one HTML file. */
abstract class IllustratedCommand extends ReportingCommand {
    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            order = Integer.MAX_VALUE - 1,
            description = "Also write the result as one web page that needs no other file.")
    @Nullable
    Path reportFile;

    private final String kind;

    IllustratedCommand(String kind) {
        this.kind = kind;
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
