package org.ibtwin.app;

import java.io.IOException;
import org.ibtwin.app.internal.Console;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One command of the command line. {@link Commands} lists them all. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        descriptionHeading = "%n",
        parameterListHeading = "%n",
        footerHeading = "%nExamples:%n")
abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = Integer.MAX_VALUE,
            description = "Show this help.")
    boolean help;

    /** Throws an {@code InputException} where the user is to blame. */
    abstract ExitStatus run(Console console) throws IOException;
}
