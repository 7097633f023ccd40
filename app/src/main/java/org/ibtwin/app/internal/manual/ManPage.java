package org.ibtwin.app.internal.manual;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A page of section 1, in roff. Picocli's own generator writes AsciiDoc, for which a build would need Ruby. */
public final class ManPage {
    private final StringBuilder roff = new StringBuilder();

    public ManPage(String name, String purpose, String version) {
        roff.append(".TH %s 1 \"\" \"ibtwin %s\"\n.nh\n.ad l\n".formatted(name.toUpperCase(Locale.ROOT), version));
        section("NAME").line(name + " - " + purpose);
    }

    /** Adds what the command's {@code --help} says. */
    public ManPage describe(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        Help help = new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF));
        section("SYNOPSIS").verbatim(help.synopsis(0).lines().map(String::strip).toList());
        section("DESCRIPTION");
        Stream.of(spec.usageMessage().description()).forEach(text -> paragraph(text.formatted()));
        section("OPTIONS");
        Stream.concat(spec.positionalParameters().stream(), inOrderOfHelp(spec))
                .filter(argument -> !argument.hidden())
                .forEach(argument -> item(label(argument), String.join(" ", argument.description())));
        return section("EXAMPLES")
                .verbatim(Stream.of(spec.usageMessage().footer())
                        .flatMap(text -> text.formatted().lines())
                        .toList());
    }

    public ManPage section(String title) {
        roff.append(".SH ").append(title).append('\n');
        return this;
    }

    public ManPage paragraph(String text) {
        roff.append(".PP\n");
        return line(text);
    }

    public ManPage item(String label, String text) {
        roff.append(".TP\n\\fB").append(escaped(label)).append("\\fR\n");
        return line(text);
    }

    @Override
    public String toString() {
        return roff.toString();
    }

    private ManPage verbatim(List<String> lines) {
        roff.append(".nf\n");
        lines.forEach(this::line);
        roff.append(".fi\n");
        return this;
    }

    /** A line that starts with a full stop would be a request. */
    private ManPage line(String text) {
        text.lines()
                .forEach(line -> roff.append(line.startsWith(".") ? "\\&" : "")
                        .append(escaped(line))
                        .append('\n'));
        return this;
    }

    private static Stream<OptionSpec> inOrderOfHelp(CommandSpec spec) {
        return spec.options().stream().sorted(Comparator.comparingInt(OptionSpec::order));
    }

    private static String label(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            return String.join(", ", option.names()) + (option.arity().max() == 0 ? "" : "=" + option.paramLabel());
        }
        return argument.paramLabel();
    }

    /** Keeps dashes and quotes as they are typed, so that an example can be pasted. */
    private static String escaped(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("`", "\\(ga")
                .replace("^", "\\(ha")
                .replace("~", "\\(ti");
    }
}
