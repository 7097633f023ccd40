package org.ibtwin.app.internal.manual;

import org.ibtwin.app.internal.Text;
import picocli.CommandLine;

/** Writes {@code --help}. Picocli's own layout has one list for all options, and breaks lines within paths and values. */
public final class HelpPage {
    private static final int WIDTH = 80;
    private static final int TEXT_COLUMN = 26;

    private HelpPage() {}

    public static void write(CommandLine command, Text text) {
        Usage usage = Usage.of(command);
        text.line("Usage: " + usage.synopsis()).gap();
        usage.description().forEach(paragraph -> wrap("", paragraph, text));
        for (Usage.Section section : usage.sections()) {
            text.heading(section.heading() + ":");
            section.entries().forEach(entry -> write(entry, text));
        }
        if (!usage.examples().isEmpty()) {
            text.heading("Examples:");
            usage.examples().forEach(text::line);
        }
    }

    private static void write(Usage.Entry entry, Text text) {
        String label = "  " + entry.label();
        if (label.length() + 2 > TEXT_COLUMN) {
            text.line(label);
            label = "";
        }
        wrap(label + " ".repeat(TEXT_COLUMN - label.length()), entry.text(), text);
    }

    /** Further lines are indented as far as {@code start} reaches. */
    private static void wrap(String start, String paragraph, Text text) {
        StringBuilder line = new StringBuilder(start);
        for (String word : paragraph.split("\\s+", -1)) {
            if (line.length() > start.length() && line.length() + word.length() > WIDTH) {
                text.line(line.toString().stripTrailing());
                line = new StringBuilder(" ".repeat(start.length()));
            }
            line.append(word).append(' ');
        }
        text.line(line.toString().stripTrailing());
    }
}
