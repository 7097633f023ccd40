package org.ibtwin.fabric;

/** Input that cannot be used. The message is for the user: it names the place, the cause and what to do. */
public class InputException extends RuntimeException {
    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Blames a line of a file, counted from 1. */
    public static InputException at(String file, int line, String problem) {
        return new InputException(file + ":" + line + ": " + problem);
    }
}
