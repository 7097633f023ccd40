package org.ibtwin.manager.internal.sa;

import static org.ibtwin.wire.internal.MemberRecord.GROUP_GID;
import static org.ibtwin.wire.internal.MemberRecord.GROUP_LID;
import static org.ibtwin.wire.internal.MemberRecord.JOIN_STATE;
import static org.ibtwin.wire.internal.MemberRecord.PORT_GID;
import static org.ibtwin.wire.internal.MemberRecord.P_KEY;
import static org.ibtwin.wire.internal.SaHeader.STATUS_INSUFFICIENT_COMPONENTS;
import static org.ibtwin.wire.internal.SaHeader.STATUS_INVALID_REQUEST;

import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ibtwin.fabric.MulticastTables;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionMulticast;
import org.ibtwin.fabric.Port;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.wire.internal.Gid;
import org.ibtwin.wire.internal.MemberRecord;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.Struct;

/** The multicast groups. Those that a partition defines stay; the others go with their last full member. */
final class Groups {
    /** The start of a GID that the administrator makes up: transient, within the subnet, and with its signature. */
    private static final long OWN_GID_PREFIX = 0xFF12_A01B_0000_0000L;

    /** What IP over InfiniBand needs where nobody has set up partitions. As in OpenSM: 2,048 bytes and 10 Gb/s. */
    private static final PartitionMulticast DEFAULT_BROADCAST =
            new PartitionMulticast("ff12:401b:ffff:0000:0000:0000:ffff:ffff", true, 4, 3, 0, 0x0B1B, 0, 0, 0);

    private final Map<Gid, Group> byGid = new LinkedHashMap<>();
    private final Set<Gid> defined = new HashSet<>();

    /** Follows a new state of the subnet: of its partitions, and of which ports are in them. */
    void update(Directory directory) {
        defined.clear();
        byGid.values()
                .forEach(group -> group.retainMembers(guid -> directory
                        .withGuid(guid)
                        .filter(port -> directory.isMember(port, group.pkey()))
                        .isPresent()));
        for (Partition partition : directory.partitions().partitions()) {
            for (PartitionMulticast group : groupsOf(partition)) {
                define(Group.recordOf(group, partition, directory.packetLifetime()), directory);
            }
        }
        byGid.values().removeIf(this::isAbandoned);
    }

    /** Returns the GUIDs of the members of each group that has any, by the group's LID. */
    Map<Integer, List<Long>> members() {
        Map<Integer, List<Long>> members = new TreeMap<>();
        byGid.values().forEach(group -> members.put(group.lid(), group.memberGuids()));
        members.values().removeIf(List::isEmpty);
        return members;
    }

    Optional<Struct> visibleRecord(Gid gid, Port requester, Directory directory) {
        return Optional.ofNullable(byGid.get(gid))
                .filter(group -> directory.isMember(requester, group.pkey()))
                .map(Group::record);
    }

    /** As in OpenSM, only a trusted requester gets the list of members, and others one record for the group. */
    List<Struct> find(Query query, Directory directory) {
        return byGid.values().stream()
                .filter(group -> !query.has(GROUP_GID) || group.gid().equals(query.gid(GROUP_GID)))
                .filter(group -> group.matches(query) && directory.isMember(query.requester(), group.pkey()))
                .flatMap(group -> records(group, query, directory))
                .filter(record -> query.agreesIn(record, JOIN_STATE))
                .toList();
    }

    Struct join(Query query, Directory directory) throws Refusal {
        Port port = member(query, directory);
        Group known = byGid.get(query.gid(GROUP_GID));
        Group group = known == null ? found(query, port, directory) : known;
        Struct record = group.record();
        Refusal.unless(
                group.matches(query)
                        && directory.isMember(port, group.pkey())
                        && directory.isMember(query.requester(), group.pkey())
                        && Scale.GROUP_MTU.isAtMost(record.get(MemberRecord.MTU), directory.mtuCode(List.of(port)))
                        && Scale.GROUP_RATE.isAtMost(record.get(MemberRecord.RATE), directory.rateCode(List.of(port))),
                STATUS_INVALID_REQUEST);
        byGid.put(group.gid(), group);
        group.setJoinState(port.guid(), group.joinState(port.guid()) | query.get(JOIN_STATE));
        return group.recordOf(query.gid(PORT_GID));
    }

    Struct leave(Query query, Directory directory) throws Refusal {
        Port port = member(query, directory);
        Group group = byGid.get(query.gid(GROUP_GID));
        int leaving = query.get(JOIN_STATE);
        if (group == null || (group.joinState(port.guid()) & leaving) != leaving) {
            throw new Refusal(STATUS_INVALID_REQUEST);
        }
        Refusal.unless(port.equals(query.requester()) || query.trusted(), SaHeader.STATUS_DENIED);
        group.setJoinState(port.guid(), group.joinState(port.guid()) & ~leaving);
        if (isAbandoned(group)) {
            byGid.remove(group.gid());
        }
        return group.recordOf(query.gid(PORT_GID));
    }

    private static List<PartitionMulticast> groupsOf(Partition partition) {
        boolean isOpen = ManagerOptions.defaults().partitions().contains(partition);
        return isOpen ? List.of(DEFAULT_BROADCAST) : partition.groups();
    }

    private boolean isAbandoned(Group group) {
        return !group.hasFullMember() && !defined.contains(group.gid());
    }

    /** Members hold on to the settings that they joined with, so a group that has any stays as it is. */
    private void define(Struct record, Directory directory) {
        Gid gid = Gid.read(record, GROUP_GID);
        defined.add(gid);
        Group old = byGid.get(gid);
        if (old == null) {
            freeLid(directory).ifPresent(lid -> byGid.put(gid, new Group(record.set(GROUP_LID, lid))));
        } else if (old.memberGuids().isEmpty()) {
            byGid.put(gid, new Group(record.set(GROUP_LID, old.lid())));
        }
    }

    private static Stream<Struct> records(Group group, Query query, Directory directory) {
        if (query.has(PORT_GID)) {
            Gid member = query.gid(PORT_GID);
            return group.joinState(member.guid()) == 0 ? Stream.empty() : Stream.of(group.recordOf(member));
        }
        if (!query.trusted()) {
            return Stream.of(group.record());
        }
        return group.memberGuids().stream()
                .flatMap(guid -> directory.withGuid(guid).stream())
                .map(port -> group.recordOf(directory.gid(port)));
    }

    /** Returns the port that joins or leaves. */
    private static Port member(Query query, Directory directory) throws Refusal {
        Refusal.unless(query.has(GROUP_GID, PORT_GID, JOIN_STATE), STATUS_INSUFFICIENT_COMPONENTS);
        Refusal.unless(query.get(JOIN_STATE) != 0, STATUS_INVALID_REQUEST);
        return directory.withGid(query.gid(PORT_GID)).orElseThrow(() -> new Refusal(SaHeader.STATUS_INVALID_GID));
    }

    /** Makes the group that a join describes. What it leaves open is the best that the joining port can do. */
    private Group found(Query query, Port port, Directory directory) throws Refusal {
        Refusal.unless((query.get(JOIN_STATE) & Group.FOUNDING_STATES) != 0, STATUS_INVALID_REQUEST);
        Refusal.unless(
                query.has(
                        MemberRecord.Q_KEY,
                        P_KEY,
                        MemberRecord.SERVICE_LEVEL,
                        MemberRecord.FLOW_LABEL,
                        MemberRecord.TRAFFIC_CLASS),
                STATUS_INSUFFICIENT_COMPONENTS);
        int lid = freeLid(directory).orElseThrow(() -> new Refusal(SaHeader.STATUS_NO_RESOURCES));
        Gid gid = query.gid(GROUP_GID).equals(Gid.ZERO) ? madeUpGid(lid) : query.gid(GROUP_GID);
        Struct record = query.record()
                .copy()
                .set(GROUP_LID, lid)
                .set(P_KEY, query.get(P_KEY) | Partition.FULL_MEMBER_BIT)
                .set(MemberRecord.HOP_LIMIT, query.getOr(MemberRecord.HOP_LIMIT, 0))
                .set(MemberRecord.SCOPE, gid.scope())
                .set(JOIN_STATE, 0)
                .set(MemberRecord.PROXY_JOIN, false);
        gid.writeTo(record, GROUP_GID);
        Gid.ZERO.writeTo(record, PORT_GID);
        Refusal.unless(
                gid.isMulticast()
                        && Scale.GROUP_MTU.choose(query, directory.mtuCode(List.of(port)), record)
                        && Scale.GROUP_RATE.choose(query, directory.rateCode(List.of(port)), record)
                        && Scale.GROUP_LIFETIME.choose(query, directory.packetLifetime(), record),
                STATUS_INVALID_REQUEST);
        return new Group(record);
    }

    private Gid madeUpGid(int lid) {
        Gid gid = new Gid(OWN_GID_PREFIX, lid);
        return byGid.containsKey(gid) ? madeUpGid(lid + 1) : gid;
    }

    private Optional<Integer> freeLid(Directory directory) {
        BitSet taken = new BitSet();
        byGid.values().forEach(group -> taken.set(group.lid() - MulticastTables.FIRST_LID));
        int free = taken.nextClearBit(0);
        return free < directory.groupCapacity() ? Optional.of(MulticastTables.FIRST_LID + free) : Optional.empty();
    }
}
