package org.ibtwin.routing.verify;

import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;

/**
 * What following every path of some routes showed. A path that fails has one cause: its destination has no valid LID,
 * or else no cables join its ends, or else a table is at fault.
 *
 * @param paths all that were followed
 * @param unreachable those that fail, for any cause
 * @param disconnected those that fail because no cables join their ends
 * @param withoutValidLid the end ports that nothing can be sent to
 * @param faults the entries to blame for the other failures, worst first
 * @param forwardingLoops one loop for each of the faults whose outcome is a loop
 * @param creditLoops one short loop for each lane that has any, among the paths that are delivered
 * @param longestHostPathLinks the most links on a delivered path between hosts, their own two included
 * @param longestPathLinks the most links on any delivered path
 */
public record Verification(
        PathCounts paths,
        PathCounts unreachable,
        PathCounts disconnected,
        List<Port> withoutValidLid,
        List<TableFault> faults,
        List<ForwardingLoop> forwardingLoops,
        List<CreditLoop> creditLoops,
        int longestHostPathLinks,
        int longestPathLinks,
        List<Notice> notices) {
    public Verification {
        withoutValidLid = List.copyOf(withoutValidLid);
        faults = List.copyOf(faults);
        forwardingLoops = List.copyOf(forwardingLoops);
        creditLoops = List.copyOf(creditLoops);
        notices = List.copyOf(notices);
    }

    /** Verifies any routes, however faulty they or their fabric are. */
    public static Verification of(Routes routes) {
        return new Verifier(routes).verify();
    }

    /** Tells whether every path is delivered and none can deadlock. */
    public boolean isSound() {
        return unreachable.total() == 0 && creditLoops.isEmpty();
    }
}
