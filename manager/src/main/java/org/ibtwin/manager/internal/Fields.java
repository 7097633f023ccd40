package org.ibtwin.manager.internal;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.Guids;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;

/** The fields of an attribute that the manager owns, with their names for people. */
record Fields(Map<Field, String> names) {
    static final Fields END_PORT = new Fields(Map.of(
            PortInfo.LID, "LID",
            PortInfo.LMC, "LMC",
            PortInfo.SM_LID, "SM LID",
            PortInfo.SM_SL, "SM SL",
            PortInfo.GID_PREFIX, "subnet prefix",
            PortInfo.SUBNET_TIMEOUT, "subnet time-out",
            PortInfo.M_KEY, "M_Key",
            PortInfo.M_KEY_PROTECTION, "M_Key protection",
            PortInfo.M_KEY_LEASE_SECONDS, "M_Key lease"));

    static final Fields LINK = new Fields(Map.of(
            PortInfo.STATE, "state",
            PortInfo.NEIGHBOR_MTU, "MTU code",
            PortInfo.OPERATIONAL_VLS, "lanes code",
            PortInfo.VL_HIGH_LIMIT, "high limit",
            PortInfo.HEAD_OF_QUEUE_LIFETIME, "head-of-queue lifetime",
            PortInfo.VL_STALL_COUNT, "stall count",
            PortInfo.PARTITION_ENFORCEMENT_INBOUND, "inbound P_Key check",
            PortInfo.PARTITION_ENFORCEMENT_OUTBOUND, "outbound P_Key check"));

    static final Fields SWITCH = new Fields(Map.of(
            SwitchInfo.LINEAR_FDB_TOP, "top LID",
            SwitchInfo.MULTICAST_FDB_TOP, "top multicast LID",
            SwitchInfo.LIFETIME, "packet lifetime",
            SwitchInfo.PORT_STATE_CHANGE, "port state change"));

    static boolean agree(Struct a, Struct b, Collection<Field> fields) {
        for (Field field : fields) {
            if (a.getLong(field) != b.getLong(field)) {
                return false;
            }
        }
        return true;
    }

    /** Compares two PortInfos of a port in all that the manager owns there. */
    static boolean agree(DevicePort port, Struct a, Struct b) {
        return LINK.agree(a, b) && (!port.isEndPort() || END_PORT.agree(a, b));
    }

    boolean agree(Struct a, Struct b) {
        return agree(a, b, names.keySet());
    }

    /** Returns lines such as {@code LID 0 -> 7}, in the order of the fields. */
    Stream<String> differences(Struct from, Struct to) {
        return names.keySet().stream()
                .filter(field -> from.getLong(field) != to.getLong(field))
                .sorted(Comparator.comparingInt(Field::bitOffset))
                .map(field -> field.equals(PortInfo.M_KEY)
                        ? "another M_Key"
                        : names.get(field) + " " + show(field, from) + " -> " + show(field, to));
    }

    private static String show(Field field, Struct data) {
        if (field.equals(PortInfo.STATE)) {
            return PortState.of(data.get(field)).name().toLowerCase(Locale.ROOT);
        }
        return field.equals(PortInfo.GID_PREFIX)
                ? Guids.format(data.getLong(field))
                : Long.toString(data.getLong(field));
    }
}
