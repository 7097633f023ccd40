package org.ibtwin.routing.repair;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.routing.verify.CreditLoop;
import org.ibtwin.routing.verify.Verification;

/** A {@link Repair} without the study of the update. */
record MendedTables(
        ForwardingTables tables,
        int brokenEntries,
        int changedEntries,
        boolean routedAfresh,
        Optional<CreditLoop> oldCreditLoop) {
    /** Widens the change step by step: detours alone, then detours guided by fresh tables, then those tables. */
    static MendedTables of(ForwardingTables old) {
        requireValidLids(old.fabric());
        DraftLoader loader = new DraftLoader(old, null);
        Draft draft = loader.draft();
        Optional<CreditLoop> oldLoop = loader.foundCreditLoop()
                ? Verification.of(Routes.onOneLane(old)).creditLoops().stream().findFirst()
                : Optional.empty();
        Mender mender = new Mender(draft, everyDestination(draft), null);
        int broken = mender.brokenEntries();
        if (!isMostOf(draft, broken) && mender.tryMend()) {
            new Relief(draft, broken).relieve();
            new Dealer(draft).deal();
            return new MendedTables(draft.applyTo(old), broken, draft.changedEntries(), false, oldLoop);
        }
        ForwardingTables fresh =
                Router.route(old.fabric(), RoutingOptions.defaults()).routes().tables();
        ForwardingTables tables = isMostOf(draft, broken)
                ? fresh
                : mendGuided(old, new Guide(fresh)).orElse(fresh);
        return new MendedTables(tables, broken, differences(old, tables), tables.equals(fresh), oldLoop);
    }

    List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        oldCreditLoop.map(MendedTables::oldLoopNotice).ifPresent(notices::add);
        if (routedAfresh) {
            notices.add(new Notice(
                    "routed-afresh",
                    "most of the old entries had to change, so the auto engine routed the fabric afresh"));
        }
        return notices;
    }

    private static Optional<ForwardingTables> mendGuided(ForwardingTables old, Guide guide) {
        Draft draft = new DraftLoader(old, guide).draft();
        boolean mended = new Mender(draft, everyDestination(draft), guide).tryMend();
        return mended && !isMostOf(draft, draft.changedEntries()) ? Optional.of(draft.applyTo(old)) : Optional.empty();
    }

    private static IntStream everyDestination(Draft draft) {
        return IntStream.range(0, draft.destinations().size());
    }

    private static boolean isMostOf(Draft draft, int entries) {
        return 2L * entries > (long) draft.destinations().size() * draft.graph().switchCount();
    }

    private static int differences(ForwardingTables old, ForwardingTables fresh) {
        int different = 0;
        for (int s = 0; s < old.fabric().switches().size(); s++) {
            for (int lid = 1; lid <= Math.max(old.topLid(), fresh.topLid()); lid++) {
                different += old.port(s, lid) == fresh.port(s, lid) ? 0 : 1;
            }
        }
        return different;
    }

    private static void requireValidLids(Fabric fabric) {
        List<Port> needy = LidAssignment.complete(fabric).assigned();
        if (!needy.isEmpty()) {
            throw new InputException(needy.getFirst() + " has no valid LID of its own; give the fabric valid LIDs with"
                    + " LidAssignment.complete before repairing its tables");
        }
    }

    private static Notice oldLoopNotice(CreditLoop loop) {
        String paths = loop.amongHosts() ? "among hosts" : "through paths to or from switches";
        return new Notice(
                "old-credit-loop",
                "on one virtual lane the old tables already had a credit loop " + paths + ", at "
                        + loop.ports().getFirst() + "; some of the changes serve to remove it");
    }
}
