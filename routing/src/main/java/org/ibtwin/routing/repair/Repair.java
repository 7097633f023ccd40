package org.ibtwin.routing.repair;

import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.routing.verify.CreditLoop;

/**
 * Old tables, mended so that every path that cables allow is delivered and none can deadlock on one virtual lane.
 *
 * @param brokenEntries those that were missing, led nowhere, or were taken out to open a loop
 * @param changedEntries those that differ from the old tables
 * @param routedAfresh whether most entries had to change, so that the tables are simply those of the auto engine
 * @param oldCreditLoop one that the old tables had in this fabric. The new tables have none.
 * @param updateCreditLoop one that can form while switches hold a mixture of old and new entries. If there is none,
 *     the entries can be written in any order under traffic.
 */
public record Repair(
        ForwardingTables tables,
        int brokenEntries,
        int changedEntries,
        boolean routedAfresh,
        Optional<CreditLoop> oldCreditLoop,
        Optional<CreditLoop> updateCreditLoop,
        List<Notice> notices) {
    public Repair {
        notices = List.copyOf(notices);
    }

    /**
     * Changes few entries. Sound tables come back as they are, even if they are badly balanced.
     *
     * @param old indexed to the fabric as it is now
     * @throws InputException if a LID of the fabric is invalid or shared
     */
    public static Repair of(ForwardingTables old) {
        MendedTables mended = MendedTables.of(old);
        return new Repair(
                mended.tables(),
                mended.brokenEntries(),
                mended.changedEntries(),
                mended.routedAfresh(),
                mended.oldCreditLoop(),
                mended.changedEntries() == 0 ? Optional.empty() : new Mixture(old, mended.tables()).creditLoop(),
                mended.notices());
    }
}
