package org.ibtwin.formats;

import java.util.List;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.Notice;

/**
 * What a file says about how a fabric should be cabled.
 *
 * @param notices what was skipped or assumed, one for each kind
 */
public record PlanFile(CablePlan plan, List<Notice> notices) {
    public PlanFile {
        notices = List.copyOf(notices);
    }
}
