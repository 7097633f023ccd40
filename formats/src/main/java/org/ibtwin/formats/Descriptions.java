package org.ibtwin.formats;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Node;

/** Makes text that any host could have set fit to stand in a file. */
final class Descriptions {
    /** The size of the NodeDescription attribute. Other tools' line buffers count on it. */
    private static final int MAX_BYTES = 64;

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

    private Descriptions() {}

    /** Puts a space for each line end, escape and the like, as the InfiniBand tools do. */
    static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    /** Returns what the tools would print for a node: its name from a node-name-map, or else its description. */
    static String of(Node node) {
        CharBuffer text = CharBuffer.wrap(printable(node.alias().isEmpty() ? node.description() : node.alias()));
        StandardCharsets.UTF_8.newEncoder().encode(text, ByteBuffer.allocate(MAX_BYTES), true);
        return text.flip().toString();
    }
}
