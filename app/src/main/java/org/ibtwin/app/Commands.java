package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Device;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.InputException;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** All commands. Picocli sees only the one that is asked for, since reading a command's annotations is slow. */
enum Commands {
    INFO("What is in the fabric?"),
    CHECK("What is wrong with it?"),
    ROUTE("What are the best forwarding tables?"),
    TRACE("Which way does a packet go?"),
    WHATIF("What does each failure cost?"),
    SIMULATE("How long does this traffic take?"),
    EXPORT("Give the fabric to another tool.");

    private final String question;

    Commands(String question) {
        this.question = question;
    }

    private Subcommand create() {
        return switch (this) {
            case INFO -> new InfoCommand();
            case CHECK -> new CheckCommand();
            case ROUTE -> new RouteCommand();
            case TRACE -> new TraceCommand();
            case WHATIF -> new WhatIfCommand();
            case SIMULATE -> new SimulateCommand();
            case EXPORT -> new ExportCommand();
        };
    }

    static Commands named(String name) {
        for (Commands command : values()) {
            if (command.toString().equals(name)) {
                return command;
            }
        }
        throw new InputException("'" + name + "' is no command; start with one of " + names());
    }

    static String names() {
        return Arrays.stream(values()).map(Commands::toString).collect(Collectors.joining(", "));
    }

    static void writeOverview(Text text) {
        Table commands = Table.plain();
        for (Commands command : values()) {
            commands.row("  " + command, command.question);
        }
        text.line("Usage: ibtwin COMMAND [OPTIONS] FABRIC")
                .gap()
                .line("ibtwin is a working copy of an InfiniBand fabric. FABRIC is what ibnetdiscover")
                .line("or iblinkinfo printed, or an ibsim net file; - is standard input.")
                .heading("Commands:")
                .table(commands)
                .heading("Examples:")
                .line("  ibnetdiscover | ibtwin info -")
                .line("  ibtwin COMMAND --help")
                .line("  ibtwin --version");
    }

    ExitStatus run(Console console, List<String> args) throws IOException {
        Subcommand command = create();
        CommandLine parser = new CommandLine(command)
                .setCommandName("ibtwin " + this)
                .registerConverter(Path.class, Commands::path)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpLongOptionsMaxWidth(24);
        try {
            parser.parseArgs(args.toArray(String[]::new));
        } catch (ParameterException e) {
            throw new InputException(problem(e) + "; see 'ibtwin " + this + " --help'", e);
        }
        if (command.help) {
            console.out()
                    .write(parser.getUsageMessage(console.outDevice() == Device.COLOUR_TERMINAL ? Ansi.ON : Ansi.OFF));
            return ExitStatus.SUCCESS;
        }
        return command.run(console);
    }

    /** An unset shell variable must not come to mean the current folder. */
    private static Path path(String name) {
        if (name.isEmpty()) {
            throw new CommandLine.TypeConversionException("the file name is empty");
        }
        return Path.of(name);
    }

    private static String problem(ParameterException e) {
        if (e.getCause() instanceof InputException badValue
                && e.getArgSpec() instanceof CommandLine.Model.OptionSpec option) {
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

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
