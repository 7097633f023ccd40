package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Text;
import org.ibtwin.app.internal.manual.HelpPage;
import org.ibtwin.fabric.InputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** One command of the command line. {@link Commands} lists them all. */
@Command(addMethodSubcommands = false, abbreviateSynopsis = true)
abstract class Subcommand extends OptionGroup {
    private boolean help;
    private boolean isAnnotated = true;

    Subcommand() {
        flag("-h", "--help")
                .order(Integer.MAX_VALUE)
                .help("Show this help.")
                .with(option -> option.usageHelp(true))
                .into(boolean.class, given -> help = given);
    }

    /** Takes the place of {@code @Command}, in a command that declares all options in code. No annotation is then read. */
    final void describe(String description, String... examples) {
        spec.usageMessage().abbreviateSynopsis(true).description(description).footer(examples);
        isAnnotated = false;
    }

    /** Throws an {@code InputException} where the user is to blame. */
    abstract ExitStatus run(Console console) throws IOException;

    final CommandLine parser(String name) {
        return new CommandLine(isAnnotated ? this : spec)
                .setCommandName(name)
                .registerConverter(Path.class, Subcommand::path)
                .setInterpolateVariables(true)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    /** Fills in the options. */
    final CommandLine parse(String name, List<String> args) {
        CommandLine parser = parser(name);
        try {
            parser.parseArgs(args.toArray(String[]::new));
        } catch (ParameterException e) {
            throw new InputException(problem(e) + "; see '" + name + " --help'", e);
        }
        return parser;
    }

    final ExitStatus parseAndRun(String name, Console console, List<String> args) throws IOException {
        CommandLine parser = parse(name, args);
        if (help) {
            HelpPage.write(parser, new Text(console.out(), console.outDevice()));
            return ExitStatus.SUCCESS;
        }
        return run(console);
    }

    /** An unset shell variable must not come to mean the current folder. */
    private static Path path(String name) {
        if (name.isEmpty()) {
            throw new CommandLine.TypeConversionException("the file name is empty");
        }
        return Path.of(name);
    }

    static String problem(ParameterException e) {
        if (e.getCause() instanceof InputException badValue && e.getArgSpec() instanceof OptionSpec option) {
            return option.longestName() + ": " + badValue.getMessage();
        }
        String message = String.valueOf(e.getMessage());
        String problem = message.substring(0, 1).toLowerCase(Locale.ROOT) + message.substring(1);
        if (e instanceof UnmatchedArgumentException unknown
                && !unknown.getSuggestions().isEmpty()) {
            return problem + " (did you mean " + String.join(" or ", unknown.getSuggestions()) + "?)";
        }
        return problem;
    }
}
