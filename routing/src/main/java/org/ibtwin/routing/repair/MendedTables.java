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
        Optional<CreditLoop> oldCreditLoop,
        List<Notice> notices) {
    static MendedTables of(ForwardingTables old) {
        requireValidLids(old.fabric());
        DraftLoader loader = new DraftLoader(old);
        Draft draft = loader.draft();
        Mender mender =
                new Mender(draft, IntStream.range(0, draft.destinations().size()));
        long entries = (long) draft.destinations().size() * draft.graph().switchCount();
        boolean mostlyBroken = mender.brokenEntries() > entries / 2;
        boolean mended = !mostlyBroken && mender.tryMend();
        ForwardingTables tables = mended ? draft.applyTo(old) : routeAfresh(old.fabric());

        List<Notice> notices = new ArrayList<>();
        Optional<CreditLoop> oldLoop = loader.foundCreditLoop()
                ? Verification.of(Routes.onOneLane(old)).creditLoops().stream().findFirst()
                : Optional.empty();
        oldLoop.map(MendedTables::oldLoopNotice).ifPresent(notices::add);
        if (!mended) {
            String cause = mostlyBroken
                    ? "most of the old entries were of no use"
                    : "no small change to the old tables was found that is free of credit loops";
            notices.add(new Notice("routed-afresh", cause + ", so the auto engine routed the fabric afresh"));
        }
        int changed = mended ? draft.changedEntries() : differences(old, tables);
        return new MendedTables(tables, mender.brokenEntries(), changed, !mended, oldLoop, notices);
    }

    static ForwardingTables routeAfresh(Fabric fabric) {
        return Router.route(fabric, RoutingOptions.defaults()).routes().tables();
    }

    static int differences(ForwardingTables old, ForwardingTables fresh) {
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
