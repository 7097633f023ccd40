package org.ibtwin.app;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.InputException;

/** All commands. Picocli sees only the one that is asked for, since reading a command's annotations is slow. */
enum Commands {
    INFO("What is in the fabric?"),
    CHECK("What is wrong with it?"),
    DIAGNOSE("Which cable is bad, and since when?"),
    ROUTE("What are the best forwarding tables?"),
    TRACE("Which way does a packet go?"),
    WHATIF("What does each failure cost?"),
    SIMULATE("How long does this traffic take?"),
    DESIGN("What should I buy, and how is it cabled?"),
    COMPARE("Which design, routing or interconnect serves my traffic best?"),
    SWEEP("Run many scenarios, here or on Slurm."),
    PERFTEST("What do two hosts measure between them?"),
    CALIBRATE("Fit the twin's hosts to what yours measured."),
    EMULATE("Run the real InfiniBand tools against it."),
    SM("Manage a subnet through libibumad."),
    SERVE("Show it in a browser, and break things there."),
    REPORT("Write a web page about it, to send to a colleague."),
    COLLECT("Read a live fabric into the history, and serve its metrics."),
    IMPORT("Add what other tools printed to the history."),
    HISTORY("List snapshots, mark a baseline, acknowledge a finding."),
    EXPORT("Give the fabric to another tool.");

    private final String question;

    Commands(String question) {
        this.question = question;
    }

    String question() {
        return question;
    }

    Subcommand create() {
        return switch (this) {
            case INFO -> new InfoCommand();
            case CHECK -> new CheckCommand();
            case DIAGNOSE -> new DiagnoseCommand();
            case ROUTE -> new RouteCommand();
            case TRACE -> new TraceCommand();
            case WHATIF -> new WhatIfCommand();
            case SIMULATE -> new SimulateCommand();
            case DESIGN -> new DesignCommand();
            case COMPARE -> new CompareCommand();
            case SWEEP -> new SweepCommand();
            case PERFTEST -> new PerftestCommand();
            case CALIBRATE -> new CalibrateCommand();
            case EMULATE -> new EmulateCommand();
            case SM -> new SmCommand();
            case SERVE -> new ServeCommand();
            case REPORT -> new ReportCommand();
            case COLLECT -> new CollectCommand();
            case IMPORT -> new ImportCommand();
            case HISTORY -> new HistoryCommand();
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
        text.line("Usage: ibtwin COMMAND [OPTIONS] [FABRIC]")
                .gap()
                .line("ibtwin is a working copy of an InfiniBand fabric. FABRIC is what ibnetdiscover")
                .line("or iblinkinfo printed, or an ibsim net file; - is standard input.")
                .heading("Commands:")
                .table(commands)
                .heading("Examples:")
                .line("  ibnetdiscover | ibtwin info -")
                .line("  ibtwin simulate examples/two-level.txt --workload allreduce --size 16MiB")
                .line("  ibtwin COMMAND --help")
                .line("  ibtwin --version");
    }

    ExitStatus run(Console console, List<String> args) throws IOException {
        Subcommand command = this == SIMULATE ? SimulateCommand.forArguments(args) : create();
        return command.parseAndRun("ibtwin " + this, console, args);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
