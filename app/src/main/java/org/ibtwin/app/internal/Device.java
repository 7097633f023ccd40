package org.ibtwin.app.internal;

import java.util.Map;

/** What is at the far end of an output stream. */
public enum Device {
    /** A file, a pipe, or a terminal that can only print lines. */
    FILE,
    PLAIN_TERMINAL,
    COLOUR_TERMINAL;

    public static Device of(boolean isTerminal, Map<String, String> environment) {
        if (!isTerminal || "dumb".equals(environment.get("TERM"))) {
            return FILE;
        }
        return environment.getOrDefault("NO_COLOR", "").isEmpty() ? COLOUR_TERMINAL : PLAIN_TERMINAL;
    }

    String paint(Style style, String text) {
        return this == COLOUR_TERMINAL ? "\033[" + style.sgrCode() + "m" + text + "\033[0m" : text;
    }
}
