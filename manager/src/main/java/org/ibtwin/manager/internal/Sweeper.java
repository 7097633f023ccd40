package org.ibtwin.manager.internal;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.InputException;
import org.ibtwin.manager.internal.ManagerEvent.SweepFinished.Outcome;
import org.ibtwin.wire.internal.MadClient;
import org.jspecify.annotations.Nullable;

/** Starts each job when it is due, leads a full sweep through its phases, and keeps what one leaves to the next. */
final class Sweeper {
    private final Session session;
    private final Timetable timetable;
    private final Election election;
    private final LidBook lids;
    private final RouteKeeper routes;
    private final MulticastWriter multicast;
    private final LightSweep lightSweep;
    private Doubts lastDoubts = new Doubts();
    private MadCounts atStart;

    /** The term of the election in which the three below were made. */
    private int term;

    /** The last survey that was configured, even in part, unless another master has been seen since. */
    private @Nullable Survey configured;

    private @Nullable Plan plan;
    private @Nullable SubnetSnapshot snapshot;

    Sweeper(Session session, Election election) {
        this.session = session;
        this.timetable = session.timetable();
        this.election = election;
        this.lids = new LidBook(session);
        this.routes = new RouteKeeper(session);
        this.multicast = new MulticastWriter(session);
        this.lightSweep = new LightSweep(session, election);
        this.atStart = session.counts();
    }

    Optional<SubnetSnapshot> snapshot() {
        return term == election.term() && election.role() == Role.MASTER
                ? Optional.ofNullable(snapshot)
                : Optional.empty();
    }

    void setMulticastGroups(Map<Integer, ? extends Collection<Long>> portGuidsByLid) {
        multicast.setGroups(portGuidsByLid);
    }

    boolean hasWorkWaiting() {
        return sweepPs() != MadClient.NEVER || (multicast.isDue() && isSettled());
    }

    long duePs() {
        return multicast.isDue() && isSettled() ? 0 : Math.min(sweepPs(), routinePs());
    }

    void startWhatIsDue() {
        long nowPs = session.nowPs();
        if (sweepPs() <= nowPs) {
            session.turnPage();
            atStart = session.counts();
            session.tell(new ManagerEvent.SweepStarted(timetable.takeSweep()));
            Discovery.run(session, survey -> judge(survey, true));
        } else if (multicast.isDue() && isSettled()) {
            writeMulticast(requireNonNull(plan));
        } else if (routinePs() <= nowPs && election.role() == Role.STANDBY) {
            timetable.routineAfter(nowPs, session.options().pollInterval());
            election.poll();
        } else if (routinePs() <= nowPs) {
            timetable.routineAfter(nowPs, session.options().sweepInterval());
            lightSweep.start(requireNonNull(plan).survey());
        }
    }

    private long sweepPs() {
        Role role = election.role();
        boolean sweeps = role == Role.MASTER
                || role == Role.DISCOVERING
                || session.options().dryRun();
        return sweeps ? timetable.sweepPs() : MadClient.NEVER;
    }

    private long routinePs() {
        return election.role() == Role.STANDBY || isSettled() ? timetable.routinePs() : MadClient.NEVER;
    }

    /** Tells whether the last sweep of this master ran to its end. If not, another is due. */
    private boolean isSettled() {
        return plan != null && snapshot().isPresent();
    }

    private void judge(Optional<Survey> found, boolean mayRepeat) {
        if (found.isEmpty()) {
            if (!session.options().dryRun()) {
                election.loseLink();
                timetable.sweepLater(session.nowPs(), "looking for a link");
            }
            finish(Outcome.NO_LINK);
            return;
        }
        Survey survey = found.get();
        boolean hasNewDoubts = !survey.doubts().areAllAmong(lastDoubts);
        lastDoubts = survey.doubts();
        if (hasNewDoubts && mayRepeat) {
            // Acting on a passing fault would cut off nodes, or make a second master.
            Discovery.run(session, again -> judge(again, false));
            return;
        }
        int hops = survey.endPorts().stream()
                .mapToInt(port -> port.route().hops())
                .max()
                .orElse(0);
        session.tell(new ManagerEvent.Discovered(survey.fabric(), survey.otherManagers(), hops));
        survey.notices().forEach(session::problem);
        plan = null;
        if (session.options().dryRun()) {
            election.foretell(survey);
            configure(survey);
        } else {
            election.decide(survey, () -> configure(survey), () -> {
                configured = null;
                finish(Outcome.DEFERRED);
            });
        }
    }

    private void configure(Survey survey) {
        if (term != election.term() || session.options().dryRun()) {
            term = election.term();
            snapshot = null;
            routes.forget();
        } else if (configured != null) {
            survey.inherit(configured);
        }
        configured = survey;
        Installer installer = new Installer(session, () -> {
            session.requests().cancel();
            giveUp("a switch was lost during the last sweep");
        });
        try {
            new Configuration(session, survey, installer)
                    .start(lids, routes, multicast, done -> conclude(done, installer));
        } catch (InputException shortage) {
            session.problem("out-of-lids", String.valueOf(shortage.getMessage()));
            giveUp("the last sweep ran out of LIDs");
        }
    }

    private void conclude(Plan done, Installer installer) {
        boolean failed = installer.reportFailures();
        if (session.options().dryRun()) {
            session.tell(installer.wouldChange());
            finish(Outcome.DRY_RUN);
            return;
        }
        plan = done;
        snapshot = new SubnetSnapshot(done, election.self());
        timetable.routineAfter(session.nowPs(), session.options().sweepInterval());
        if (failed) {
            giveUp("the last sweep was incomplete");
        } else {
            if (timetable.sweepPs() == MadClient.NEVER) {
                timetable.succeeded();
            }
            finish(Outcome.UP);
        }
    }

    private void writeMulticast(Plan current) {
        Runnable retry = () -> timetable.sweepLater(session.nowPs(), "multicast tables could not be written");
        Installer installer = new Installer(session, () -> {
            session.requests().cancel();
            retry.run();
        });
        multicast.write(installer, current);
        session.requests().then(() -> {
            session.tell(installer.tablesWritten());
            if (installer.reportFailures()) {
                retry.run();
            }
        });
    }

    private void giveUp(String reason) {
        if (!session.options().dryRun()) {
            timetable.sweepLater(session.nowPs(), reason);
        }
        finish(Outcome.INCOMPLETE);
    }

    private void finish(Outcome outcome) {
        MadCounts now = session.counts();
        session.tell(new ManagerEvent.SweepFinished(outcome, now.gets() - atStart.gets(), now.sets() - atStart.sets()));
    }
}
