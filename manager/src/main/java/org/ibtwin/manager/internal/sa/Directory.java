package org.ibtwin.manager.internal.sa;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.MulticastTables;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.RateCodes;
import org.ibtwin.manager.internal.SubnetSnapshot;
import org.ibtwin.wire.internal.Gid;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.RateCode;
import org.ibtwin.wire.internal.SwitchInfo;

/** One snapshot of the subnet, indexed for queries. */
final class Directory {
    private static final LinkRate USUAL_RATE_WITHIN_SWITCH = new LinkRate(4, LinkSpeed.SDR);
    private static final int MOST_GROUPS = MulticastTables.LAST_LID - MulticastTables.FIRST_LID + 1;

    private final SubnetSnapshot snapshot;
    private final List<Port> endPorts;
    private final Map<Integer, Port> byLid = new HashMap<>();
    private final Map<Long, Port> byGuid = new HashMap<>();
    private final Map<Integer, Partition> byPkey = new HashMap<>();
    private final int groupCapacity;

    Directory(SubnetSnapshot snapshot) {
        this.snapshot = snapshot;
        this.endPorts = snapshot.fabric().endPorts().stream()
                .sorted(Comparator.comparingInt(Port::lid))
                .toList();
        for (Port port : endPorts) {
            byGuid.put(port.guid(), port);
            for (int path = 0; path < port.lidCount(); path++) {
                byLid.put(port.lid() + path, port);
            }
        }
        partitions().partitions().forEach(partition -> byPkey.put(partition.pkey(), partition));
        this.groupCapacity = snapshot.fabric().switches().stream()
                .mapToInt(node -> snapshot.switchInfo(node).get(SwitchInfo.MULTICAST_FDB_CAP))
                .filter(capacity -> capacity > 0)
                .reduce(MOST_GROUPS, Math::min);
    }

    static boolean owns(Port port, int lid) {
        return lid >= port.lid() && lid < port.lid() + port.lidCount();
    }

    static boolean isSamePartition(int one, int other) {
        return nameOf(one) == nameOf(other);
    }

    SubnetSnapshot snapshot() {
        return snapshot;
    }

    Routes routes() {
        return snapshot.routes();
    }

    PartitionTables partitions() {
        return snapshot.partitions();
    }

    /** Returns them by LID. */
    List<Port> endPorts() {
        return endPorts;
    }

    Optional<Port> withLid(int lid) {
        return Optional.ofNullable(byLid.get(lid));
    }

    Optional<Port> withGuid(long guid) {
        return Optional.ofNullable(byGuid.get(guid));
    }

    Optional<Port> withGid(Gid gid) {
        boolean isLocal = gid.prefix() == snapshot.options().subnetPrefix() || gid.prefix() == Gid.LINK_LOCAL_PREFIX;
        return isLocal ? withGuid(gid.guid()) : Optional.empty();
    }

    Gid gid(Port port) {
        return new Gid(snapshot.options().subnetPrefix(), port.guid());
    }

    /** A requester learns only of the ports that it can talk to. */
    boolean sees(Port requester, Port port) {
        return requester.lid() == port.lid()
                || partitions().access(requester, port).isAllowed();
    }

    boolean isMember(Port port, int pkey) {
        Partition partition = byPkey.get(nameOf(pkey));
        return partition != null && partitions().membership(port, partition) != Membership.NONE;
    }

    /** Returns the largest MTU that all of these ports and their links carry. */
    int mtuCode(List<Port> ports) {
        return ports.stream()
                .flatMap(port -> port.isLinked() ? Stream.of(port, port.peer()) : Stream.of(port))
                .flatMap(port -> snapshot.portInfo(port).stream())
                .mapToInt(info -> Math.clamp(info.get(PortInfo.MTU_CAP), 1, 5))
                .min()
                .orElse(1);
    }

    /** Returns the rate of the slowest of these ports. */
    int rateCode(List<Port> ports) {
        return RateCodes.of(ports.stream()
                .map(port -> port.isLinked() ? port.link().rate() : rateWithinSwitch(port))
                .min(Comparator.naturalOrder())
                .orElseThrow());
    }

    int packetLifetime() {
        return snapshot.options().lifetimes().subnetTimeout();
    }

    /** Returns how many multicast LIDs all switches can forward. */
    int groupCapacity() {
        return groupCapacity;
    }

    private LinkRate rateWithinSwitch(Port portZero) {
        return snapshot.portInfo(portZero)
                .map(info -> RateCode.read(info, info))
                .map(code -> new LinkRate(
                        code.width(), LinkSpeed.valueOf(code.speed().name())))
                .orElse(USUAL_RATE_WITHIN_SWITCH);
    }

    private static int nameOf(int pkey) {
        return pkey & ~Partition.FULL_MEMBER_BIT;
    }
}
