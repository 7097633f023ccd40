package org.ibtwin.formats.internal;

import java.nio.charset.StandardCharsets;

/**
 * Reads the tokens of one line straight from its bytes. Blanks before a token never matter. A method that does not
 * find what it is asked for throws {@link UnreadableLineException}.
 */
public final class LineCursor {
    private static final int MAX_DECIMAL_DIGITS = 9;
    private static final int MAX_HEX_DIGITS = 16;

    private final byte[] bytes;
    private final int end;
    private final boolean whole;
    private int position;

    LineCursor(byte[] bytes, int start, int end, boolean whole) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
        this.whole = whole;
    }

    /** Tells whether the line had its line end. If not, the file may have been cut anywhere in it. */
    public boolean isWhole() {
        return whole;
    }

    public boolean atEnd() {
        return peek() < 0;
    }

    /** Returns the first byte of the next token, or -1 at the end of the line. */
    public int peek() {
        while (atBlank()) {
            position++;
        }
        return position < end ? bytes[position] & 0xFF : -1;
    }

    public boolean atDigit() {
        int next = peek();
        return next >= '0' && next <= '9';
    }

    /** Steps over this character, if it comes next. */
    public boolean take(char token) {
        boolean found = peek() == token;
        if (found) {
            position++;
        }
        return found;
    }

    /** Steps over this ASCII text, if it comes next. */
    public boolean take(String token) {
        boolean found = peek() == token.charAt(0) && matchesAt(position, token);
        if (found) {
            position += token.length();
        }
        return found;
    }

    public void expect(char token) {
        require(take(token));
    }

    public void expect(String token) {
        require(take(token));
    }

    /** Steps over the next occurrence of this ASCII text, if there is one. */
    public boolean skipPast(String token) {
        int at = indexOf(token);
        if (at >= 0) {
            position = at + token.length();
        }
        return at >= 0;
    }

    /** Reads a decimal number from 0 to {@code max}. One that may have lost digits to a cut is unreadable. */
    public int decimal(int max) {
        require(atDigit());
        int start = position;
        int value = 0;
        while (position < end && bytes[position] >= '0' && bytes[position] <= '9') {
            value = value * 10 + bytes[position++] - '0';
        }
        require(position - start <= MAX_DECIMAL_DIGITS && value <= max && (whole || position < end));
        return value;
    }

    /** Reads up to 64 bits in hex, with or without {@code 0x}. One that may have lost digits to a cut is unreadable. */
    public long hex() {
        if (peek() == '0' && position + 1 < end && (bytes[position + 1] | 0x20) == 'x') {
            position += 2;
        }
        int start = position;
        long value = 0;
        for (int digit; position < end && (digit = hexDigit(bytes[position])) >= 0; position++) {
            value = value << 4 | digit;
        }
        require(position > start && position - start <= MAX_HEX_DIGITS && (whole || position < end));
        return value;
    }

    /** Reads a hex number from 0 to {@code max}. */
    public int hex(int max) {
        long value = hex();
        require(value >= 0 && value <= max);
        return (int) value;
    }

    /** Reads up to the next blank. Gives "" at the end of the line. */
    public String word() {
        int start = atEnd() ? end : position;
        while (position < end && !atBlank()) {
            position++;
        }
        return text(start, position);
    }

    /** Reads all up to the next occurrence of this ASCII text, blanks included, and steps over it. */
    public String upTo(String token) {
        return readTo(indexOf(token), token);
    }

    /** As {@link #upTo}, but to the last occurrence: for descriptions, which may hold their own closing mark. */
    public String upToLast(String token) {
        int at = end - token.length();
        while (at >= position && !matchesAt(at, token)) {
            at--;
        }
        return readTo(at, token);
    }

    /** Reads the rest of the line, without blanks at either end. */
    public String rest() {
        String rest = text(position, end).strip();
        position = end;
        return rest;
    }

    /** Gives the line up as unreadable unless the condition holds. */
    public static void require(boolean condition) {
        if (!condition) {
            throw new UnreadableLineException();
        }
    }

    private String readTo(int at, String token) {
        require(at >= position);
        String text = text(position, at);
        position = at + token.length();
        return text;
    }

    private int indexOf(String token) {
        int first = token.charAt(0);
        for (int at = position; at < end; at++) {
            if (bytes[at] == first && matchesAt(at, token)) {
                return at;
            }
        }
        return -1;
    }

    private boolean matchesAt(int at, String token) {
        if (token.length() > end - at) {
            return false;
        }
        for (int i = 0; i < token.length(); i++) {
            if (bytes[at + i] != token.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private String text(int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }

    private boolean atBlank() {
        return position < end && (bytes[position] == ' ' || bytes[position] == '\t');
    }

    private static int hexDigit(byte b) {
        if (b >= '0' && b <= '9') {
            return b - '0';
        }
        int letter = (b | 0x20) - 'a';
        return letter >= 0 && letter < 6 ? letter + 10 : -1;
    }
}
