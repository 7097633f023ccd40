package org.ibtwin.app.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** A result for people. All that goes in is made harmless, since any host can choose its node description. */
public final class Text {
    private final Writer out;
    private final Device device;
    private boolean atStartOfSection = true;

    public Text(Writer out, Device device) {
        this.out = out;
        this.device = device;
    }

    /** Formats alike in every locale. */
    @SuppressWarnings("AnnotateFormatMethod") // That would put Error Prone's annotations on the class path.
    public static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    /** Returns a share as a percentage with its sign. What rounds to zero has no minus. */
    public static String change(double share) {
        return format("%+.1f%%", 100 * share).replace("-0.0%", "+0.0%");
    }

    /** Spells out what would steer a terminal or reorder a line: control characters and invisible formatting. */
    public static String harmless(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            switch (Character.getType(point)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    safe.append(format(point <= 0xFF ? "\\x%02x" : "\\u%04x", point));
                default -> safe.appendCodePoint(point);
            }
        });
        return safe.toString();
    }

    public Text line(String line) {
        return write(harmless(line));
    }

    public Text line(Style style, String line) {
        return write(device.paint(style, harmless(line)));
    }

    /** Leaves one empty line, unless nothing has been written since the last. */
    public Text gap() {
        if (!atStartOfSection) {
            write("");
            atStartOfSection = true;
        }
        return this;
    }

    public Text heading(String heading) {
        return gap().line(Style.HEADING, heading);
    }

    public Text table(Table table) {
        List<String> lines = table.lines();
        for (int i = 0; i < lines.size(); i++) {
            write(i == 0 && table.hasHeader() ? device.paint(Style.HEADING, lines.get(i)) : lines.get(i));
        }
        return this;
    }

    private Text write(String line) {
        try {
            out.write(line + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        atStartOfSection = false;
        return this;
    }
}
