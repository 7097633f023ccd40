package org.ibtwin.manager.internal;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;

/**
 * Looks for signs of change with a Get for each switch, and stops at the first.
 *
 * <p>Each one also audits a few nodes in turn. That finds what no trap or flag tells: a Set by someone else, or a stale
 * one of our own that arrived late.
 */
final class LightSweep {
    private static final int AUDIT_GETS = 256;

    private final Session session;
    private final Election election;
    private int nextToAudit;

    LightSweep(Session session, Election election) {
        this.session = session;
        this.election = election;
    }

    void start(Survey survey) {
        Requests requests = session.requests();
        checkPort(survey.home());
        survey.managers().keySet().forEach(this::checkManager);
        requests.forEach(survey.fabric().switches(), node -> checkSwitch(survey.device(node)));
        requests.forEach(
                survey.doubts().unanswered(),
                question -> requests.send(question.again(() -> found("a node that was silent answers"))));
        requests.then(() -> audit(survey.endPorts()));
    }

    private void checkSwitch(Device device) {
        Struct known = device.switchInfo().copy().set(SwitchInfo.PORT_STATE_CHANGE, false);
        check(device.port(0), Block.SWITCH_INFO, now -> Fields.SWITCH.agree(known, now));
    }

    private void checkPort(DevicePort port) {
        check(
                port,
                Block.portInfo(port.number),
                now -> Fields.agree(port, port.info(), now)
                        && (!port.isEndPort() || Fields.agree(port.info(), now, List.of(PortInfo.CAPABILITY_MASK))));
    }

    private void checkManager(DevicePort port) {
        Consumer<ManagerInfo> judge = manager -> {
            if (election.isRival(manager)) {
                found(manager + " has a claim to the subnet");
            }
        };
        session.requests()
                .send(Request.smInfo(port.route(), session.portGuid(), judge, _ -> found("a manager has gone silent")));
    }

    private void audit(List<DevicePort> endPorts) {
        int gets = 0;
        for (int count = 0; count < endPorts.size() && gets < AUDIT_GETS; count++) {
            nextToAudit = (nextToAudit + 1) % endPorts.size();
            DevicePort endPort = endPorts.get(nextToAudit);
            List<DevicePort> ports = endPort.number == 0 ? endPort.device.ports() : List.of(endPort);
            ports.stream().filter(DevicePort::isRead).forEach(this::checkPort);
            Map<Block, Struct> held = endPort.agent().held();
            held.forEach((block, known) -> check(endPort, block, now -> {
                boolean same = known.hasSameBytes(now.slice(0, known.length()));
                if (!same) {
                    held.clear(); // Whoever changed one block may have changed more.
                }
                return same;
            }));
            gets += ports.size() + held.size();
        }
    }

    private void check(DevicePort port, Block block, Predicate<Struct> isUnchanged) {
        Consumer<Struct> judge = now -> {
            if (!isUnchanged.test(now)) {
                found("the " + block.attributeName() + " of " + port + " shows a change");
            }
        };
        session.requests().send(Request.get(port.route(), block, judge, _ -> found(port + " does not answer")));
    }

    private void found(String change) {
        session.requests().cancel();
        session.timetable().sweepNow(change);
    }
}
