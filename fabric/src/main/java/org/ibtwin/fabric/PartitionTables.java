package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.Partition.Member;
import org.ibtwin.fabric.Partition.Selector;
import org.jspecify.annotations.Nullable;

/**
 * The P_Keys that a subnet manager would give to each end port of a fabric. Any port of a switch stands for its port
 * 0. Tables are taken to be large enough. Immutable.
 */
public final class PartitionTables {
    private final Fabric fabric;
    private final List<Partition> partitions;
    private final @Nullable Port manager;
    private final Map<Integer, Integer> positionByPkey = new HashMap<>();
    private final Map<Long, List<Port>> portsByGuid = new HashMap<>();
    private final Map<Port, Keys> keysByPort = new LinkedHashMap<>();

    /** One port's partitions, by their position in the list. */
    private static final class Keys {
        final BitSet member = new BitSet();
        final BitSet full = new BitSet();
        int atIndex0 = -1;
        int index0Line;

        void join(int partition, Member rule) {
            member.set(partition, rule.membership() != Membership.NONE);
            full.set(partition, rule.membership() == Membership.FULL);
            if (rule.atIndex0() && rule.line() >= index0Line) {
                atIndex0 = partition;
                index0Line = rule.line();
            } else if (atIndex0 == partition) {
                atIndex0 = -1;
            }
        }
    }

    private PartitionTables(Fabric fabric, List<Partition> partitions, @Nullable Port manager) {
        this.fabric = fabric;
        this.partitions = List.copyOf(partitions);
        this.manager = manager;
        for (Port port : fabric.endPorts()) {
            keysByPort.put(port, new Keys());
            portsByGuid.computeIfAbsent(port.guid(), _ -> new ArrayList<>()).add(port);
        }
        for (int position = 0; position < partitions.size(); position++) {
            Partition partition = partitions.get(position);
            if (positionByPkey.put(partition.pkey(), position) != null) {
                throw new InputException("two partitions have the P_Key of " + partition + "; merge them");
            }
            for (Member member : partition.members()) {
                for (Port port : portsOf(member)) {
                    keys(port).join(position, member);
                }
            }
        }
    }

    /** Applies partitions where the subnet manager's port is not known, so that {@code SELF} stands for no port. */
    public static PartitionTables of(Fabric fabric, List<Partition> partitions) {
        return new PartitionTables(fabric, partitions, null);
    }

    /** Applies partitions as the subnet manager at this port would. */
    public static PartitionTables of(Fabric fabric, List<Partition> partitions, Port manager) {
        return new PartitionTables(fabric, partitions, endPort(manager));
    }

    public Fabric fabric() {
        return fabric;
    }

    public List<Partition> partitions() {
        return partitions;
    }

    /** Returns the subnet manager's port, if it is known. */
    public Optional<Port> manager() {
        return Optional.ofNullable(manager);
    }

    /** Returns the end ports that an entry of a partition's list stands for. */
    public List<Port> portsOf(Member member) {
        return switch (member.selector()) {
            case PORT_GUID -> List.copyOf(portsByGuid.getOrDefault(member.portGuid(), List.of()));
            case ALL -> endPortsOf(NodeKind.values());
            case ALL_CAS -> endPortsOf(NodeKind.ADAPTER, NodeKind.AGGREGATION_NODE);
            case ALL_SWITCHES -> endPortsOf(NodeKind.SWITCH);
            case ALL_ROUTERS -> endPortsOf(NodeKind.ROUTER);
            case SELF -> manager().stream().toList();
        };
    }

    public Membership membership(Port port, Partition partition) {
        Integer position = positionByPkey.get(partition.pkey());
        Keys keys = keys(port);
        if (position == null || !keys.member.get(position)) {
            return Membership.NONE;
        }
        return keys.full.get(position) ? Membership.FULL : Membership.LIMITED;
    }

    /**
     * Tells whether the subnet manager is a full member although its port is not known. Of the entries that may cover
     * that port, only {@code ALL} and {@code SELF} are sure to.
     */
    public boolean unplacedManagerIsFull(Partition partition) {
        return manager == null
                && partition.members().reversed().stream()
                        .filter(member -> member.selector() == Selector.SELF || member.selector() == Selector.ALL)
                        .findFirst()
                        .filter(member -> member.membership() == Membership.FULL)
                        .isPresent();
    }

    /** Returns the end ports that have this membership. */
    public List<Port> members(Partition partition, Membership membership) {
        return keysByPort.keySet().stream()
                .filter(port -> membership(port, partition) == membership)
                .toList();
    }

    /**
     * Returns a port's P_Keys, with their membership bits. The first is that of index 0. The order of the others
     * depends on the history of the real port, and here is that of {@link #partitions()}.
     */
    public List<Integer> pkeyTable(Port port) {
        Keys keys = keys(port);
        int first = keys.atIndex0 >= 0 ? keys.atIndex0 : positionByPkey.getOrDefault(Partition.DEFAULT_PKEY, -1);
        List<Integer> table = new ArrayList<>();
        keys.member.stream().forEach(position -> {
            int entry = partitions.get(position).pkey() | (keys.full.get(position) ? Partition.FULL_MEMBER_BIT : 0);
            table.add(position == first ? 0 : table.size(), entry);
        });
        return List.copyOf(table);
    }

    /** Tells through which partitions two ports can talk, or why they cannot. */
    public PartitionAccess access(Port a, Port b) {
        Keys ofA = keys(a);
        Keys ofB = keys(b);
        List<Partition> through = new ArrayList<>();
        List<Partition> bothLimited = new ArrayList<>();
        ofA.member.stream().filter(ofB.member::get).forEach(position -> {
            boolean oneIsFull = ofA.full.get(position) || ofB.full.get(position);
            (oneIsFull ? through : bothLimited).add(partitions.get(position));
        });
        return new PartitionAccess(through, bothLimited);
    }

    /**
     * Sorts ports into groups with the same memberships, in order of appearance. What {@link #access} says of one port
     * of each of two groups holds for all their ports.
     */
    public List<List<Port>> groups(List<Port> ports) {
        Map<List<BitSet>, List<Port>> groups = new LinkedHashMap<>();
        for (Port port : ports) {
            Keys keys = keys(port);
            groups.computeIfAbsent(List.of(keys.member, keys.full), _ -> new ArrayList<>())
                    .add(port);
        }
        return groups.values().stream().map(List::copyOf).toList();
    }

    private List<Port> endPortsOf(NodeKind... kinds) {
        List<NodeKind> wanted = List.of(kinds);
        return keysByPort.keySet().stream()
                .filter(port -> wanted.contains(port.node().kind()))
                .toList();
    }

    /** A port without a cable has no keys, since the subnet manager never sees it. */
    private Keys keys(Port port) {
        Keys keys = keysByPort.get(endPort(port));
        return keys == null ? new Keys() : keys;
    }

    private static Port endPort(Port port) {
        return port.node().isSwitch() ? port.node().port(0) : port;
    }
}
