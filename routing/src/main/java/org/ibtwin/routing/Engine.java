package org.ibtwin.routing;

import java.util.Locale;

/** A way to compute forwarding tables. */
public enum Engine {
    /** Balanced by link rate, and free of credit loops on any fabric, with no root list. */
    AUTO;

    /** Returns the name that users write, such as {@code auto}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
