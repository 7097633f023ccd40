package org.ibtwin.formats;

import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;

/**
 * What a file says about a fabric.
 *
 * @param notices what was skipped or assumed, one for each kind
 * @param conflicts one for each cable that {@code fabric} lacks, because a port GUID shows up under two LIDs with a
 *     cable each. Routes over such a fabric would be a guess.
 */
public record FabricFile(Fabric fabric, FabricFormat format, List<Notice> notices, List<Notice> conflicts) {
    public FabricFile {
        notices = List.copyOf(notices);
        conflicts = List.copyOf(conflicts);
    }
}
