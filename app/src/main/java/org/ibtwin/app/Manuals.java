package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.app.internal.manual.ManPage;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the man pages and the completion for bash, while the packages are built. */
final class Manuals {
    private Manuals() {}

    /** Takes a folder that stands for {@code /usr/share}. */
    public static void main(String[] args) throws IOException {
        Path pages = Files.createDirectories(Path.of(args[0], "man", "man1"));
        Files.writeString(pages.resolve("ibtwin.1"), overview().toString());
        CommandLine all = new CommandLine(CommandSpec.create().name("ibtwin").mixinStandardHelpOptions(true));
        for (Commands command : Commands.values()) {
            Files.writeString(
                    pages.resolve("ibtwin-" + command + ".1"), page(command).toString());
            all.addSubcommand(command.toString(), command.create().parser(command.toString()));
        }
        Path completions = Files.createDirectories(Path.of(args[0], "bash-completion", "completions"));
        Files.writeString(completions.resolve("ibtwin"), AutoComplete.bash("ibtwin", all));
    }

    private static ManPage page(Commands command) {
        return new ManPage("ibtwin-" + command, command.question(), Main.version())
                .describe(command.create().parser("ibtwin " + command))
                .section("SEE ALSO")
                .paragraph("ibtwin(1)");
    }

    private static ManPage overview() {
        ManPage page = new ManPage("ibtwin", "a working copy of an InfiniBand fabric", Main.version())
                .section("SYNOPSIS")
                .paragraph("ibtwin COMMAND [OPTIONS] [FABRIC]")
                .section("COMMANDS");
        for (Commands command : Commands.values()) {
            page.item("ibtwin-" + command + "(1)", command.question());
        }
        return page.section("EXIT STATUS")
                .item("0", "Success.")
                .item("1", "The answer is bad news, such as a finding of severity error.")
                .item("2", "Bad usage or input.")
                .item("70", "A bug.")
                .section("ENVIRONMENT")
                .item("IBTWIN_JAVA_OPTS", "Options for the JVM, such as -Xmx16g.")
                .item("NO_COLOR", "Turns colour off.")
                .section("SEE ALSO")
                .paragraph("The manual and the examples are in share/doc/ibtwin, under /usr or the unpacked tarball.");
    }
}
