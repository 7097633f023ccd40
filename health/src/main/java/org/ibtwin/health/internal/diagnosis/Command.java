package org.ibtwin.health.internal.diagnosis;

/**
 * A shell command to print, and never to run. It holds no text that a host could have chosen, but for a plain host name.
 *
 * @param purpose what it does, and what that costs
 * @param undo the command that takes it back, or "" if there is none
 */
public record Command(String purpose, String line, String undo) {
    @Override
    public String toString() {
        return purpose + ": `" + line + "`" + (undo.isEmpty() ? "" : ", undone by `" + undo + "`") + ".";
    }
}
