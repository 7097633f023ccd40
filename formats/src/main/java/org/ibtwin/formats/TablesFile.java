package org.ibtwin.formats;

import java.util.List;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Notice;

/**
 * The forwarding tables that a file or folder holds for a fabric.
 *
 * @param notices what was skipped, missing or moved to another LID, one for each kind
 */
public record TablesFile(ForwardingTables tables, List<Notice> notices) {
    public TablesFile {
        notices = List.copyOf(notices);
    }
}
