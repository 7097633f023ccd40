package org.ibtwin.app;

import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Text;

/** The views of one command's result. */
interface Report {
    void writeText(Text text);

    void writeJson(Json json);

    /** Tells whether the command should end with status 1. */
    default boolean isBadNews() {
        return false;
    }
}
