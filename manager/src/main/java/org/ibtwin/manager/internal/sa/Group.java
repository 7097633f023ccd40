package org.ibtwin.manager.internal.sa;

import static org.ibtwin.wire.internal.MemberRecord.FULL_MEMBER;
import static org.ibtwin.wire.internal.MemberRecord.SEND_ONLY_FULL_MEMBER;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionMulticast;
import org.ibtwin.wire.internal.Gid;
import org.ibtwin.wire.internal.MemberRecord;
import org.ibtwin.wire.internal.Struct;

/** One multicast group and its members. */
final class Group {
    /** The ways to join that create a group and keep it alive. */
    static final int FOUNDING_STATES = FULL_MEMBER | SEND_ONLY_FULL_MEMBER;

    private final Struct record;
    private final Map<Long, Integer> joinStatesByGuid = new LinkedHashMap<>();

    /** Takes over a record with all that the members share. */
    Group(Struct record) {
        this.record = record;
    }

    /** Returns the record, without a LID, of a group that a partition defines. */
    static Struct recordOf(PartitionMulticast defined, Partition partition, int lifetime) {
        Gid gid = Gid.parse(defined.mgid());
        Struct record = MemberRecord.LAYOUT
                .newRecord()
                .set(MemberRecord.Q_KEY, defined.qkey())
                .set(MemberRecord.TRAFFIC_CLASS, defined.trafficClass())
                .set(MemberRecord.P_KEY, partition.pkey() | Partition.FULL_MEMBER_BIT)
                .set(MemberRecord.SERVICE_LEVEL, defined.serviceLevel())
                .set(MemberRecord.FLOW_LABEL, defined.flowLabel())
                .set(MemberRecord.SCOPE, gid.scope());
        gid.writeTo(record, MemberRecord.GROUP_GID);
        Scale.GROUP_MTU.write(defined.mtuCode(), record);
        Scale.GROUP_RATE.write(defined.rateCode(), record);
        Scale.GROUP_LIFETIME.write(lifetime, record);
        return record;
    }

    Gid gid() {
        return Gid.read(record, MemberRecord.GROUP_GID);
    }

    int lid() {
        return record.get(MemberRecord.GROUP_LID);
    }

    int pkey() {
        return record.get(MemberRecord.P_KEY);
    }

    /** Returns the record that names no member. */
    Struct record() {
        return record.copy();
    }

    Struct recordOf(Gid member) {
        Struct copy = record().set(MemberRecord.JOIN_STATE, joinState(member.guid()));
        member.writeTo(copy, MemberRecord.PORT_GID);
        return copy;
    }

    List<Long> memberGuids() {
        return List.copyOf(joinStatesByGuid.keySet());
    }

    /** Returns 0 for a port that is no member. */
    int joinState(long portGuid) {
        return joinStatesByGuid.getOrDefault(portGuid, 0);
    }

    void setJoinState(long portGuid, int state) {
        joinStatesByGuid.compute(portGuid, (_, _) -> state == 0 ? null : state);
    }

    void retainMembers(LongPredicate stays) {
        joinStatesByGuid.keySet().removeIf(guid -> !stays.test(guid));
    }

    boolean hasFullMember() {
        return joinStatesByGuid.values().stream().anyMatch(state -> (state & FOUNDING_STATES) != 0);
    }

    /** Tells whether the group is as the query describes it, leaving aside what concerns one member. */
    boolean matches(Query query) {
        return query.agreesIn(
                        record,
                        MemberRecord.Q_KEY,
                        MemberRecord.GROUP_LID,
                        MemberRecord.TRAFFIC_CLASS,
                        MemberRecord.SERVICE_LEVEL,
                        MemberRecord.FLOW_LABEL,
                        MemberRecord.HOP_LIMIT,
                        MemberRecord.SCOPE)
                && Directory.isSamePartition(query.getOr(MemberRecord.P_KEY, pkey()), pkey())
                && Scale.GROUP_MTU.accepts(query, record.get(MemberRecord.MTU))
                && Scale.GROUP_RATE.accepts(query, record.get(MemberRecord.RATE))
                && Scale.GROUP_LIFETIME.accepts(query, record.get(MemberRecord.LIFETIME));
    }
}
