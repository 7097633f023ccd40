package org.ibtwin.app;

import java.util.List;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Notice;

/** The views of one command's result. */
interface Report {
    void writeText(Text text);

    void writeJson(Json json);

    /** Writes all that {@code --json} prints. */
    default void writeRecord(Json json, List<Notice> notices) {
        writeJson(json);
        json.notices(notices);
    }

    /** Tells whether the command should end with status 1. */
    default boolean isBadNews() {
        return false;
    }
}
