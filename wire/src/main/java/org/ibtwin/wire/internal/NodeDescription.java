package org.ibtwin.wire.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The text that a node calls itself by: up to 64 bytes of UTF-8. */
public final class NodeDescription {
    public static final int ID = 0x0010;
    public static final int BYTES = 64;

    private NodeDescription() {}

    public static String read(Struct data) {
        String text = new String(data.slice(0, BYTES).toBytes(), UTF_8);
        int end = text.indexOf('\0');
        return end < 0 ? text : text.substring(0, end);
    }

    /** Writes as much of the text as fits. */
    public static void write(Struct data, String text) {
        data.put(Struct.over(Arrays.copyOf(text.getBytes(UTF_8), BYTES)));
    }
}
