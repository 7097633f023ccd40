package org.ibtwin.formats;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionMulticast;

/** The multicast settings of a rule in a {@code partitions.conf}, or of one {@code mgid} line within it. */
final class MulticastFlags {
    private static final byte[] IPOIB_BROADCAST = HexFormat.of().parseHex("ff12401b0000000000000000ffffffff");
    private static final List<Integer> IP_SIGNATURES = List.of(0x401B, 0x601B);
    private static final int SIGNATURE_OFFSET = 2;
    private static final int PKEY_OFFSET = 4;
    private static final int IPOIB_QKEY = 0x0B1B;

    /** In the order in which OpenSM tries abbreviations. */
    private enum Flag {
        MTU("mtu", 4, Integer.MAX_VALUE),
        RATE("rate", 3, Integer.MAX_VALUE),
        SCOPE("scope", 2, 0xF),
        QKEY("Q_Key", 0, 0xFFFF_FFFFL),
        TRAFFIC_CLASS("TClass", 0, 0xFF),
        SERVICE_LEVEL("sl", 0, 15),
        FLOW_LABEL("FlowLabel", 0, 0xF_FFFF);

        final String keyword;
        final long byDefault;
        final long max;

        Flag(String keyword, long byDefault, long max) {
            this.keyword = keyword;
            this.byDefault = byDefault;
            this.max = max;
        }
    }

    private final Map<Flag, Long> values = new EnumMap<>(Flag.class);

    /** Each scope that is given makes a group of its own. */
    private final BitSet scopes = new BitSet();

    /** Returns what an {@code mgid} line starts from, which is all but the traffic class. */
    MulticastFlags inherited() {
        MulticastFlags copy = new MulticastFlags();
        copy.values.putAll(values);
        copy.values.remove(Flag.TRAFFIC_CLASS);
        copy.scopes.or(scopes);
        return copy;
    }

    /** Takes the setting if it is a multicast flag with a value in range, and tells whether it is. */
    boolean take(PartitionSetting setting) {
        Optional<Flag> named = Arrays.stream(Flag.values())
                .filter(flag -> setting.abbreviates(flag.keyword))
                .findFirst();
        long value = setting.numericValue().orElse(-1);
        if (named.isEmpty() || value < 0 || value > named.get().max) {
            return false;
        }
        if (named.get() != Flag.SCOPE) {
            values.put(named.get(), value);
        } else if (value > 0) {
            scopes.set((int) value);
        }
        return true;
    }

    int serviceLevel() {
        return (int) get(Flag.SERVICE_LEVEL);
    }

    /** An IP group must have the MTU and rate of its rule, and in its MGID either no P_Key or that of the rule. */
    boolean suitsRule(byte[] mgid, MulticastFlags rule, int pkey) {
        int given = field(mgid, PKEY_OFFSET);
        return !isIp(mgid)
                || ((given == 0 || given == (pkey | Partition.FULL_MEMBER_BIT))
                        && get(Flag.MTU) == rule.get(Flag.MTU)
                        && get(Flag.RATE) == rule.get(Flag.RATE));
    }

    List<PartitionMulticast> broadcastGroups(int pkey, int line) {
        return groups(IPOIB_BROADCAST, true, pkey, line);
    }

    List<PartitionMulticast> groups(byte[] mgid, int pkey, int line) {
        return groups(mgid, false, pkey, line);
    }

    private List<PartitionMulticast> groups(byte[] template, boolean broadcast, int pkey, int line) {
        byte[] mgid = template.clone();
        long qkey = get(Flag.QKEY);
        if (isIp(mgid)) {
            ByteBuffer.wrap(mgid).putShort(PKEY_OFFSET, (short) (pkey | Partition.FULL_MEMBER_BIT));
            qkey = qkey == 0 ? IPOIB_QKEY : qkey;
        }
        List<PartitionMulticast> groups = new ArrayList<>();
        for (int scope : scopes.isEmpty()
                ? new int[] {(int) Flag.SCOPE.byDefault}
                : scopes.stream().toArray()) {
            mgid[1] = (byte) ((mgid[1] & 0xF0) | scope);
            groups.add(new PartitionMulticast(
                    format(mgid),
                    broadcast,
                    (int) get(Flag.MTU),
                    (int) get(Flag.RATE),
                    serviceLevel(),
                    qkey,
                    (int) get(Flag.TRAFFIC_CLASS),
                    (int) get(Flag.FLOW_LABEL),
                    line));
        }
        return groups;
    }

    private long get(Flag flag) {
        return values.getOrDefault(flag, flag.byDefault);
    }

    private static boolean isIp(byte[] mgid) {
        return IP_SIGNATURES.contains(field(mgid, SIGNATURE_OFFSET));
    }

    private static int field(byte[] mgid, int offset) {
        return Short.toUnsignedInt(ByteBuffer.wrap(mgid).getShort(offset));
    }

    private static String format(byte[] mgid) {
        StringJoiner text = new StringJoiner(":");
        for (int offset = 0; offset < mgid.length; offset += Short.BYTES) {
            text.add(HexFormat.of().formatHex(mgid, offset, offset + Short.BYTES));
        }
        return text.toString();
    }
}
