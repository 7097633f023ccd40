package org.ibtwin.twin.internal.sm;

import java.nio.file.Path;
import java.util.Optional;

/** Where ibtwin keeps what it must remember between runs. */
public final class StateFolder {
    private StateFolder() {}

    /** Returns {@code ~/.local/state/ibtwin}, unless {@code XDG_STATE_HOME} says otherwise. */
    public static Path ofUser() {
        Path states = variable("XDG_STATE_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(variable("HOME").orElse(System.getProperty("user.home")), ".local", "state"));
        return states.resolve("ibtwin");
    }

    /** Returns a variable of the environment, unless it is empty. */
    public static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }
}
