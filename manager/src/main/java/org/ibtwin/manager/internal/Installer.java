package org.ibtwin.manager.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.wire.internal.MulticastTable;
import org.ibtwin.wire.internal.PKeyTable;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SlToVlTable;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;
import org.ibtwin.wire.internal.UnicastTable;
import org.ibtwin.wire.internal.VlArbitrationTable;

/** Carries the Gets and Sets of one configuration to the agents, and deals with those that fail. */
final class Installer {
    private static final int FAILURES_NAMED = 3;

    private final Session session;
    private final Runnable onStale;
    private final Set<DevicePort> silent = new HashSet<>();
    private final Set<String> failures = new TreeSet<>();
    private final Map<Integer, Integer> blocksByAttribute = new HashMap<>();
    private final Rehearsal rehearsal = new Rehearsal();

    /** Makes one that runs {@code onStale} when a switch can no longer be reached by its route. */
    Installer(Session session, Runnable onStale) {
        this.session = session;
        this.onStale = onStale;
    }

    void get(DevicePort port, Block block, Consumer<Struct> onAnswer) {
        if (!silent.contains(port.endPort())) {
            session.requests().send(Request.get(port.route(), block, onAnswer, status -> fail(port, block, status)));
        }
    }

    /** Reads a block of a table unless it is known, and then goes on. */
    void learn(DevicePort port, Block block, Runnable then) {
        Map<Block, Struct> held = port.agent().held();
        if (held.containsKey(block)) {
            then.run();
        } else {
            get(port, block, answer -> {
                held.put(block, answer.copy());
                then.run();
            });
        }
    }

    /** Writes a block of a table, unless it is known to start with these bytes. */
    void write(DevicePort port, Block block, Struct wanted) {
        Map<Block, Struct> held = port.agent().held();
        Struct known = held.get(block);
        if (known != null
                && known.length() >= wanted.length()
                && wanted.hasSameBytes(known.slice(0, wanted.length()))) {
            held.put(block, wanted); // The bytes beyond these mean nothing, so an audit must not compare them.
            return;
        }
        held.remove(block); // If no answer comes, the block may hold either.
        blocksByAttribute.merge(block.attribute(), 1, Integer::sum);
        if (session.options().dryRun()) {
            rehearsal.addBlock(port.endPort(), block);
        } else {
            set(
                    port,
                    block,
                    wanted,
                    answer -> held.put(block, answer.slice(0, wanted.length()).copy()),
                    status -> fail(port, block, status));
        }
    }

    /** Writes a port's PortInfo, which it brings up to date. */
    void write(DevicePort port, Struct wanted, Runnable onSuccess) {
        Consumer<Struct> accept = answer -> {
            // Until now the port had nobody to tell, by a trap, of a manager that has started there since discovery.
            if (port.isEndPort() && !Fields.agree(port.info(), answer, List.of(PortInfo.CAPABILITY_MASK))) {
                session.timetable().sweepNow("the capabilities of " + port + " changed during the last sweep");
            }
            port.setInfo(answer);
            onSuccess.run();
        };
        if (session.options().dryRun()) {
            rehearsal.addPortInfo(port, wanted);
            accept.accept(wanted);
            return;
        }
        int flag = port.can(PortInfo.CAP_EXTENDED_SPEEDS) ? PortInfo.MODIFIER_EXTENDED_SPEEDS : 0;
        Block block = new Block(PortInfo.ID, port.number | flag);
        set(port, block, PortSettings.asSet(port, wanted), accept, status -> {
            if (status == Request.NO_ANSWER) {
                fail(port, block, status);
                return;
            }
            // A port refuses to enter the state that it is in, so a retry fails if only the first answer was lost.
            get(port, Block.portInfo(port.number), now -> {
                if (Fields.agree(port, now, wanted)) {
                    accept.accept(now);
                } else {
                    fail(port, block, status);
                }
            });
        });
    }

    /** Writes a switch's SwitchInfo if it differs. With PortStateChange clear in {@code wanted}, this clears it. */
    void write(Device device, Struct wanted, Runnable onSuccess) {
        Struct known = device.switchInfo();
        if (Fields.SWITCH.agree(known, wanted)) {
            return;
        }
        if (session.options().dryRun()) {
            rehearsal.addSwitchInfo(device, wanted);
            device.setSwitchInfo(wanted);
            return;
        }
        boolean clears = known.isSet(SwitchInfo.PORT_STATE_CHANGE) && !wanted.isSet(SwitchInfo.PORT_STATE_CHANGE);
        Consumer<Struct> accept = answer -> {
            device.setSwitchInfo(answer);
            onSuccess.run();
        };
        DevicePort port = device.port(0);
        Struct data = wanted.copy().set(SwitchInfo.PORT_STATE_CHANGE, clears);
        set(port, Block.SWITCH_INFO, data, accept, status -> fail(port, Block.SWITCH_INFO, status));
    }

    ManagerEvent.TablesWritten tablesWritten() {
        return new ManagerEvent.TablesWritten(
                written(UnicastTable.ID),
                written(MulticastTable.ID),
                written(PKeyTable.ID),
                written(SlToVlTable.ID) + written(VlArbitrationTable.ID));
    }

    ManagerEvent.WouldChange wouldChange() {
        return new ManagerEvent.WouldChange(rehearsal.changes());
    }

    /** Tells the listener of the failures, and returns whether there were any. */
    boolean reportFailures() {
        if (!failures.isEmpty()) {
            session.problem(
                    new Notice("configuration-failed", Listing.of(failures, FAILURES_NAMED)).withItems(failures));
        }
        return !failures.isEmpty();
    }

    private int written(int attribute) {
        return blocksByAttribute.getOrDefault(attribute, 0);
    }

    private void set(DevicePort port, Block block, Struct data, Consumer<Struct> onAnswer, IntConsumer onFailure) {
        if (!silent.contains(port.endPort())) {
            session.requests().send(Request.set(port.route(), block, data, onAnswer, onFailure));
        }
    }

    /**
     * Spares a silent agent all further requests. If a switch does not even answer a Get of its NodeInfo, then the
     * routes through it are broken too, and waiting for all that lies behind it could take hours.
     */
    private void fail(DevicePort port, Block block, int status) {
        if (status != Request.NO_ANSWER) {
            failures.add("%s refuses its %s with status 0x%x".formatted(port, block.attributeName(), status));
        } else if (silent.add(port.endPort())) {
            failures.add(port.endPort() + " does not answer for its " + block.attributeName()
                    + " (gone, or another M_Key?)");
            if (port.device.isSwitch()) {
                session.requests().sendFirst(Request.get(port.route(), Block.NODE_INFO, _ -> {}, _ -> onStale.run()));
            }
        }
    }
}
