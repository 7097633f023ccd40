package org.ibtwin.fabric.internal;

import org.ibtwin.fabric.Node;

/**
 * An adapter's alias or description, read as drivers write it: "HOST DEVICE".
 *
 * @param host the start that could be a host name, which may be empty
 * @param device all that follows
 */
public record AdapterText(String whole, String host, String device) {
    public static AdapterText of(Node adapter) {
        String text = adapter.alias().isEmpty() ? adapter.description().strip() : adapter.alias();
        int length = 0;
        while (length < text.length() && isNameCharacter(text.charAt(length), length == 0)) {
            length++;
        }
        return new AdapterText(
                text, text.substring(0, length), text.substring(length).strip());
    }

    public boolean hostIsWholeWord() {
        return device.isEmpty() || Character.isWhitespace(whole.charAt(host.length()));
    }

    private static boolean isNameCharacter(char c, boolean isFirst) {
        return (c < 0x80 && Character.isLetterOrDigit(c)) || c == '_' || (!isFirst && (c == '.' || c == '-'));
    }
}
