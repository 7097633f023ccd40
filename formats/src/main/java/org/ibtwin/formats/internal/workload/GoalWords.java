package org.ibtwin.formats.internal.workload;

import java.util.ArrayDeque;
import java.util.Deque;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.TextInput;

/** The words of a GOAL trace, line by line and without comments. {@code 64b} is two words, and so is {@code l1:}. */
final class GoalWords {
    private static final int MOST_DIGITS = 18;

    private final TextInput input;
    private final Deque<String> words = new ArrayDeque<>();

    /** Where the comment that is still open began, or 0. */
    private int commentLine;

    private String owner = "";

    GoalWords(TextInput input) {
        this.input = input;
    }

    /** Takes in the line at which the input stands. */
    void readLine() {
        String line = input.line();
        int at = 0;
        while (at < line.length()) {
            if (commentLine > 0) {
                int end = line.indexOf("*/", at);
                commentLine = end < 0 ? commentLine : 0;
                at = end < 0 ? line.length() : end + 2;
            } else if (line.startsWith("/*", at)) {
                commentLine = input.lineNumber();
                at += 2;
            } else if (line.startsWith("//", at) || line.charAt(at) == '#') {
                return;
            } else {
                at = readWord(line, at);
            }
        }
    }

    void requireNoOpenComment() {
        if (commentLine > 0) {
            throw InputException.at(input.name(), commentLine, "this comment never ends; close it with */");
        }
    }

    /** Returns the next word, or "" at the end of the line. */
    String peek() {
        return words.isEmpty() ? "" : words.element();
    }

    boolean take(String word) {
        boolean found = peek().equals(word);
        if (found) {
            words.remove();
        }
        return found;
    }

    void expect(String word) {
        if (!take(word)) {
            throw unexpected("'" + word + "'");
        }
    }

    String label(String what) {
        if (peek().isEmpty() || !Character.isLetter(peek().charAt(0))) {
            throw unexpected(what);
        }
        return words.remove();
    }

    long number(String what, long least, long most) {
        String word = peek();
        if (word.isEmpty() || !isDigit(word.charAt(word.length() - 1)) || Character.isLetter(word.charAt(0))) {
            throw unexpected(what);
        }
        long number = word.length() > MOST_DIGITS ? Long.MAX_VALUE : Long.parseLong(word);
        if (number < least || number > most) {
            throw error(what + " must be " + least + " to " + most);
        }
        words.remove();
        return number;
    }

    InputException unexpected(String expected) {
        String found = peek().isEmpty()
                ? "the line ends"
                : "'" + peek().substring(0, Math.min(20, peek().length())) + "' stands";
        return error("expected " + expected + " where " + found);
    }

    /** Names, for errors, whose block the next words are in, or takes "" for none. */
    void setOwner(String rank) {
        owner = rank;
    }

    private InputException error(String problem) {
        return input.error(problem + ", in '" + input.excerpt() + "'" + (owner.isEmpty() ? "" : " of " + owner));
    }

    private int readWord(String line, int start) {
        char first = line.charAt(start);
        int end = start + 1;
        if (Character.isWhitespace(first) || Character.isSpaceChar(first)) {
            return end;
        }
        boolean isName = Character.isLetter(first);
        if (isName || isDigit(first) || first == '-') {
            while (end < line.length() && (isDigit(line.charAt(end)) || (isName && isInName(line.charAt(end))))) {
                end++;
            }
        }
        words.add(line.substring(start, end));
        return end;
    }

    private static boolean isInName(char c) {
        return Character.isLetter(c) || c == '_';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
