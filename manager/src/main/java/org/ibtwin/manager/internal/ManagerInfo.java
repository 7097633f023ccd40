package org.ibtwin.manager.internal;

import java.util.Comparator;
import org.ibtwin.fabric.Guids;
import org.ibtwin.wire.internal.SmInfo;
import org.ibtwin.wire.internal.Struct;

/** What a subnet manager says of itself in SMInfo. */
public record ManagerInfo(long portGuid, int priority, Role role, int activityCount, long smKey) {
    /** Puts the winner of an election first. */
    static final Comparator<ManagerInfo> BY_RANK = Comparator.comparingInt(ManagerInfo::priority)
            .reversed()
            .thenComparing(ManagerInfo::portGuid, Long::compareUnsigned);

    static ManagerInfo read(Struct data) {
        return new ManagerInfo(
                data.getLong(SmInfo.GUID),
                data.get(SmInfo.PRIORITY),
                Role.of(data.get(SmInfo.STATE)),
                data.get(SmInfo.ACTIVITY_COUNT),
                data.getLong(SmInfo.SM_KEY));
    }

    /** Returns the attribute, with the SM_Key in it. */
    public Struct toSmInfo() {
        return Struct.zeros(SmInfo.BYTES)
                .set(SmInfo.GUID, portGuid)
                .set(SmInfo.SM_KEY, smKey)
                .set(SmInfo.ACTIVITY_COUNT, activityCount)
                .set(SmInfo.PRIORITY, priority)
                .set(SmInfo.STATE, role.code());
    }

    boolean outranks(ManagerInfo other) {
        return BY_RANK.compare(this, other) < 0;
    }

    /** Leaves the key out, since this goes into logs. */
    @Override
    public String toString() {
        return "the manager at " + Guids.format(portGuid) + " (priority " + priority + ", " + role + ")";
    }
}
