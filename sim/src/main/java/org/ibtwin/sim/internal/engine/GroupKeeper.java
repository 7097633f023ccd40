package org.ibtwin.sim.internal.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortGroups;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.AdaptiveRouting;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.internal.PortState;

/**
 * Keeps the groups of adaptive routing in step with the forwarding tables, whoever writes those.
 *
 * <p>An old group could send a packet back to a switch whose new entry has just turned it away. So a LID whose entry
 * changes in any switch follows the tables in all of them, until the manager has rested and the groups are found anew.
 * A link that dies changes nothing here: only its own switches know of it, until the manager does.
 */
public final class GroupKeeper {
    /** Long enough for some twenty MADs to one switch. */
    private static final long MANAGERS_REST_PS = 200_000_000;

    final AdaptiveRouting rules;

    private final Subnet subnet;
    private final int lanes;
    private final PortGroups[] lastResortsBySwitch;
    private ForwardingTables tables;
    private PortGroups groups;
    private long renewalPs = Calendar.NEVER;

    public GroupKeeper(Subnet subnet, AdaptiveRouting rules) {
        this.rules = rules;
        this.subnet = subnet;
        Routes first = subnet.firstRoutes()
                .orElseGet(() -> Routes.onOneLane(
                        ForwardingTables.builder(subnet.fabric()).build()));
        lanes = first.virtualLanes();
        tables = first.tables();
        groups = rules.groupsOf(first);
        lastResortsBySwitch = new PortGroups[subnet.fabric().switches().size()];
        Arrays.fill(lastResortsBySwitch, groups);
    }

    public PortGroups groups() {
        return groups;
    }

    /** Returns those for a switch whose entry names a dead port. An old group is then better than a certain loss. */
    public PortGroups lastResorts(int switchIndex) {
        return lastResortsBySwitch[switchIndex];
    }

    /** Looks at a switch that has changed. One without an Active port forwards nothing, whatever its table says. */
    public void follow(long nowPs, Node node) {
        List<Port> active = node.linkedPorts().stream()
                .filter(port -> subnet.state(port) == PortState.ACTIVE)
                .toList();
        if (active.isEmpty()) {
            return;
        }
        BitSet moved = differences(tables.table(node.switchIndex()), subnet.unicastTable(node));
        if (!moved.isEmpty()) {
            groups = groups.without(moved);
        }
        if (!moved.isEmpty() || active.stream().anyMatch(this::isNew)) {
            renewalPs = nowPs + MANAGERS_REST_PS;
        }
    }

    /** Returns when the groups are to be found anew, or {@link Long#MAX_VALUE} if they are fresh. */
    public long renewalPs() {
        return renewalPs;
    }

    public void renewIfRested(long nowPs) {
        if (nowPs >= renewalPs) {
            renewIfStale();
        }
    }

    public void renewIfStale() {
        if (renewalPs != Calendar.NEVER) {
            renewalPs = Calendar.NEVER;
            tables = subnet.snapshot();
            List<Port> ports = subnet.fabric().ports();
            Routes.ServiceLevels levels = subnet.pathLevels();
            groups = rules.groupsOf(
                    new Routes(tables, lanes, (source, lid) -> levels.of(ports.get(source.index()), lid)));
            for (Node node : subnet.fabric().switches()) {
                if (!awaitsRepair(node)) {
                    lastResortsBySwitch[node.switchIndex()] = groups;
                }
            }
        }
    }

    /** A manager that rests may only be computing. An entry that still leads to a dead cable gets no new group. */
    private boolean awaitsRepair(Node node) {
        BitSet dead = new BitSet();
        for (Port port : node.linkedPorts()) {
            dead.set(port.number(), port.link().joinsSwitches() && subnet.state(port) != PortState.ACTIVE);
        }
        byte[] table = subnet.unicastTable(node);
        return !dead.isEmpty() && IntStream.range(0, table.length).anyMatch(lid -> dead.get(Switch.entry(table, lid)));
    }

    private boolean isNew(Port port) {
        return !tables.fabric().ports().get(port.index()).isLinked();
    }

    private static BitSet differences(byte[] before, byte[] after) {
        BitSet lids = new BitSet();
        if (!Arrays.equals(before, after)) {
            for (int lid = 0; lid < Math.max(before.length, after.length); lid++) {
                lids.set(lid, Switch.entry(before, lid) != Switch.entry(after, lid));
            }
        }
        return lids;
    }
}
