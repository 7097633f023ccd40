package org.ibtwin.manager.internal;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.DirectedRoute;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SmInfo;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.Trap;
import org.jspecify.annotations.Nullable;

/** Settles this manager's role with the others, by SMInfo. */
final class Election {
    private final Session session;
    private Role role;
    private int terms;

    /** While standing by: the master, or a manager that is to become it. */
    private @Nullable DevicePort watched;

    private int missedPolls;

    Election(Session session) {
        this.session = session;
        this.role = session.options().dryRun() ? Role.NOT_ACTIVE : Role.DISCOVERING;
    }

    Role role() {
        return role;
    }

    /** Counts the changes of role. What was learnt of the subnet in one term is worthless in the next. */
    int term() {
        return terms;
    }

    ManagerInfo self() {
        ManagerOptions options = session.options();
        int activity = (int) (session.requests().gets() + session.requests().sets());
        return new ManagerInfo(session.portGuid(), options.priority(), role, activity, options.smKey());
    }

    /** Tells whether a master must deal with this other manager before it configures anything. */
    boolean isRival(ManagerInfo other) {
        return other.role() == Role.MASTER
                || (other.role() != Role.NOT_ACTIVE && (abstains() || (other.outranks(self()) && trusts(other))));
    }

    /** Acts on the managers that a discovery has found, and then runs one of the two. */
    void decide(Survey survey, Runnable rule, Runnable defer) {
        survey.otherManagers().stream()
                .filter(other -> !trusts(other))
                .forEach(other -> session.problem(
                        "foreign-sm-key",
                        "the manager at " + Guids.format(other.portGuid())
                                + " has another SM_Key, so no handover can take place"));
        List<Rival> rivals = survey.managers().entrySet().stream()
                .map(entry -> new Rival(entry.getKey(), entry.getValue()))
                .filter(rival -> isRival(rival.info()))
                .sorted(Comparator.comparing(Rival::info, ManagerInfo.BY_RANK))
                .toList();
        if (rivals.isEmpty()) {
            become(Role.MASTER, "no other manager is master or outranks this one");
            rule.run();
            return;
        }
        Rival best = rivals.getFirst();
        if (role == Role.DISCOVERING) {
            Rival master = rivals.stream().filter(Rival::isMaster).findFirst().orElse(best);
            standBy(master.port(), "found " + master.info());
            defer.run();
        } else if (best.info().outranks(self())) {
            handOver(best, rivals.stream().anyMatch(Rival::isMaster) ? defer : rule, defer);
        } else {
            // The other master must give way. Until it has, two would write the same tables.
            alertMaster(best.port().info().get(PortInfo.LID), survey.home().info());
            session.timetable().sweepLater(session.nowPs(), "waiting for " + best.info() + " to hand over");
            defer.run();
        }
    }

    /** Tells what a dry run would have led to, had it been a real one. */
    void foretell(Survey survey) {
        List<ManagerInfo> rivals =
                survey.otherManagers().stream().filter(this::isRival).toList();
        if (rivals.isEmpty()) {
            return;
        }
        ManagerInfo best = rivals.getFirst();
        if (self().outranks(best) && trusts(best)) {
            session.problem("would-take-over", "a real run would take the subnet over from " + best);
        } else {
            session.problem("would-stand-by", "a real run would change nothing while " + best + " is alive");
        }
    }

    /** A manager without a link has no subnet to be master of. */
    void loseLink() {
        become(Role.DISCOVERING, "the manager's port has no link");
    }

    void poll() {
        DevicePort port = watched;
        if (port == null) {
            missPoll();
            return;
        }
        Consumer<ManagerInfo> judge = other -> {
            if (other.portGuid() != port.agent().portGuid() || !isRival(other)) {
                become(Role.DISCOVERING, other + " has no claim to the subnet");
                return;
            }
            missedPolls = 0;
            if (self().outranks(other) && trusts(other)) {
                Consumer<Struct> alert = own -> alertMaster(own.get(PortInfo.SM_LID), own);
                session.requests().send(Request.get(DirectedRoute.LOCAL, Block.portInfo(0), alert, _ -> {}));
            }
        };
        session.requests().send(Request.smInfo(port.route(), session.portGuid(), judge, _ -> missPoll()));
    }

    /** Answers a Get or Set of SMInfo. */
    void answer(Datagram request) {
        Mad mad = request.mad();
        MKey mKey = session.options().mKey();
        boolean hasKey = mKey.key() == 0 || mad.mKey() == mKey.key();
        boolean isSet = mad.method() == MadMethod.SET;
        if (session.portGuid() == 0 || (!hasKey && (isSet || mKey.protection() > 1))) {
            session.dropUnexpected();
            return;
        }
        ManagerInfo sender = ManagerInfo.read(mad.data());
        boolean accepted = !isSet || (!abstains() && trusts(sender) && allows(mad.modifier(), sender));
        Mad response = mad.response(accepted ? MadStatus.OK : MadStatus.INVALID_VALUE);
        response.data().fill(0).put(self().toSmInfo());
        if (abstains()) {
            response.data().set(SmInfo.STATE, Role.NOT_ACTIVE.code());
        }
        if (!hasKey && mKey.protection() > 0) {
            response.data().set(SmInfo.SM_KEY, 0);
        }
        session.send(request.reply(response));
        if (isSet && accepted) {
            obey(request, sender);
        }
    }

    private record Rival(DevicePort port, ManagerInfo info) {
        boolean isMaster() {
            return info.role() == Role.MASTER;
        }
    }

    /**
     * A single run that won an election would leave the subnet without a master. Refusing a handover is not enough,
     * since a master may stand by as soon as it has sent one. So it passes for not active, and yields to any manager.
     */
    private boolean abstains() {
        return session.options().singleRun() && role != Role.MASTER;
    }

    private boolean trusts(ManagerInfo other) {
        return other.smKey() == session.options().smKey();
    }

    private boolean allows(int command, ManagerInfo sender) {
        boolean fromMaster = sender.role() == Role.MASTER;
        return switch (command) {
            case SmInfo.HANDOVER -> fromMaster && role != Role.NOT_ACTIVE;
            case SmInfo.ACKNOWLEDGE -> role == Role.STANDBY || (role == Role.MASTER && sender.outranks(self()));
            case SmInfo.DISABLE, SmInfo.DISCOVER -> fromMaster && role == Role.STANDBY;
            case SmInfo.STANDBY -> fromMaster && role == Role.NOT_ACTIVE;
            default -> false;
        };
    }

    private void obey(Datagram request, ManagerInfo sender) {
        switch (request.mad().modifier()) {
            case SmInfo.HANDOVER -> {
                acknowledge(request);
                session.requests().cancel();
                become(Role.MASTER, sender + " has handed over");
                session.timetable().sweepNow("the subnet was handed over");
            }
            case SmInfo.ACKNOWLEDGE -> {
                if (role == Role.MASTER) {
                    standBy(watched, sender + " has taken over");
                }
            }
            case SmInfo.DISABLE -> become(Role.NOT_ACTIVE, sender + " has disabled this one");
            case SmInfo.STANDBY -> standBy(watched, sender + " has enabled this one");
            default -> become(Role.DISCOVERING, sender + " has asked for a discovery");
        }
    }

    /** OpenSM sends no acknowledgement, so the answer to the handover has to do as well. */
    private void handOver(Rival heir, Runnable onFailure, Runnable onSuccess) {
        watched = heir.port();
        Runnable giveWay = () -> {
            standBy(heir.port(), "handed over to " + heir.info());
            onSuccess.run();
        };
        IntConsumer failed = _ -> {
            if (heir.isMaster()) {
                giveWay.run();
            } else {
                session.problem("handover-failed", heir.info() + " did not accept the subnet");
                session.timetable().sweepLater(session.nowPs(), "trying the handover again");
                session.requests().then(onFailure);
            }
        };
        Block command = new Block(SmInfo.ID, SmInfo.HANDOVER);
        session.requests()
                .send(Request.set(heir.port().route(), command, self().toSmInfo(), _ -> giveWay.run(), failed));
    }

    /** It is sent once: the old master also goes by our answer, and otherwise finds us in its next sweep. */
    private void acknowledge(Datagram handover) {
        Mad received = handover.mad();
        Mad mad = Mad.request(received.managementClass(), MadMethod.SET, SmInfo.ID, SmInfo.ACKNOWLEDGE)
                .setTransactionId(received.transactionId())
                .setMKey(session.options().mKey().key());
        // OpenSM takes it only from a standby.
        mad.data().put(self().toSmInfo()).set(SmInfo.STATE, Role.STANDBY.code());
        session.send(
                received.isDirected()
                        ? Datagram.along(DirectedRoute.backFrom(received), mad)
                        : Datagram.to(handover.sourceLid(), mad));
    }

    /** Makes a master sweep, so that it finds that it is outranked. */
    private void alertMaster(int masterLid, Struct ownPortInfo) {
        int ownLid = ownPortInfo.get(PortInfo.LID);
        if (Lids.isValid(masterLid, 0) && Lids.isValid(ownLid, 0) && masterLid != ownLid) {
            Mad trap = Mad.request(MadClass.LID_ROUTED, MadMethod.TRAP, Trap.ID, 0)
                    .setTransactionId(Integer.toUnsignedLong(self().activityCount()));
            trap.data()
                    .set(Trap.IS_GENERIC, true)
                    .set(Trap.TYPE, Trap.TYPE_INFORMATIONAL)
                    .set(Trap.PRODUCER_TYPE, NodeInfo.TYPE_ADAPTER)
                    .set(Trap.NUMBER, Trap.CAPABILITIES_CHANGED)
                    .set(Trap.ISSUER_LID, ownLid)
                    .set(Trap.CHANGED_LID, ownLid)
                    .set(Trap.NEW_CAPABILITY_MASK, ownPortInfo.get(PortInfo.CAPABILITY_MASK));
            session.send(Datagram.to(masterLid, trap));
        }
    }

    private void missPoll() {
        if (++missedPolls >= session.options().pollRetries()) {
            become(Role.DISCOVERING, "the master has missed " + Listing.count(missedPolls, "poll"));
        }
    }

    private void standBy(@Nullable DevicePort master, String reason) {
        watched = master;
        missedPolls = 0;
        become(Role.STANDBY, reason);
        session.timetable().routineAfter(session.nowPs(), session.options().timeout());
    }

    private void become(Role next, String reason) {
        if (next == role) {
            return;
        }
        Role last = role;
        role = next;
        terms++;
        session.requests().cancel();
        if (next == Role.DISCOVERING) {
            session.timetable().sweepNow(reason);
        }
        session.tell(new ManagerEvent.RoleChanged(last, next, reason));
    }
}
