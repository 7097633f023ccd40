package org.ibtwin.app.internal.manual;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine;

/** A page of section 1, in roff. Picocli's own generator writes AsciiDoc, for which a build would need Ruby. */
public final class ManPage {
    private final StringBuilder roff = new StringBuilder();

    public ManPage(String name, String purpose, String version) {
        roff.append(".TH %s 1 \"\" \"ibtwin %s\"\n.nh\n.ad l\n".formatted(name.toUpperCase(Locale.ROOT), version));
        section("NAME").line(name + " - " + purpose);
    }

    /** Adds what the command's {@code --help} says. */
    public ManPage describe(CommandLine command) {
        Usage usage = Usage.of(command);
        section("SYNOPSIS").verbatim(List.of(usage.synopsis()));
        section("DESCRIPTION");
        usage.description().forEach(this::paragraph);
        for (Usage.Section section : usage.sections()) {
            section(section.heading().toUpperCase(Locale.ROOT));
            section.entries().forEach(entry -> item(entry.label(), entry.text()));
        }
        return section("EXAMPLES").verbatim(usage.examples());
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
