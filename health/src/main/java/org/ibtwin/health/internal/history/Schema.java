package org.ibtwin.health.internal.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.ibtwin.fabric.InputException;

/** Makes the tables of a history, and tells whether a file is one that this program can use. */
final class Schema {
    static final int VERSION = 1;

    /** "IBTW" */
    static final int APPLICATION_ID = 0x49425457;

    static final String NO_HISTORY = "it is no history of ibtwin; name another file with --history";

    /** The id of a row of traffic is this times the snapshot's, plus the place's. */
    static final long PLACES = 10_000_000;

    /** The last snapshot of a span that still holds. */
    static final long OPEN = Long.MAX_VALUE;

    private Schema() {}

    /**
     * Tells whether the tables are there, and changes nothing.
     *
     * @throws InputException if the file is another program's, or a newer version's
     */
    static boolean isIn(Database database) {
        long application = database.number("PRAGMA application_id");
        if (application == 0 && database.number("SELECT count(*) FROM sqlite_master") == 0) {
            return false;
        }
        if (application != APPLICATION_ID) {
            throw new InputException(database.file() + ": " + NO_HISTORY);
        }
        long version = database.number("PRAGMA user_version");
        if (version != VERSION) {
            throw new InputException(database.file() + ": it is a history of version " + version
                    + ", and this ibtwin knows only version " + VERSION + "; use a newer ibtwin");
        }
        return true;
    }

    /** Returns whether it made the tables, which another writer may have done first. */
    static boolean create(Database database) {
        if (isIn(database)) {
            return false;
        }
        try (InputStream in = requireNonNull(Schema.class.getResourceAsStream("schema.sql"))) {
            database.script(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        database.script("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + VERSION);
        return true;
    }
}
