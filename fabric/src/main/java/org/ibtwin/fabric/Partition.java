package org.ibtwin.fabric;

import java.util.HexFormat;
import java.util.List;

/**
 * A partition as the subnet manager is told to set it up. {@link PartitionTables} applies it to a fabric.
 *
 * @param pkey the 15 bits that name it, without the membership bit
 * @param serviceLevel what the subnet administrator gives to paths within it
 * @param members in the order given; where several cover a port, the last one counts
 * @param groups the multicast groups that the subnet manager creates for it
 * @param line where it is first defined, or 0 if it is only implied
 */
public record Partition(
        String name, int pkey, int serviceLevel, List<Member> members, List<PartitionMulticast> groups, int line) {
    public static final int DEFAULT_PKEY = 0x7FFF;

    /** Set in an entry of a P_Key table if the port is a full member. */
    public static final int FULL_MEMBER_BIT = 0x8000;

    /** Which end ports a {@link Member} stands for. */
    public enum Selector {
        PORT_GUID,
        ALL,
        /** Aggregation nodes are channel adapters too. */
        ALL_CAS,
        ALL_SWITCHES,
        ALL_ROUTERS,
        /** The subnet manager's own port. */
        SELF
    }

    /**
     * One entry of a partition's list of ports.
     *
     * @param portGuid 0 unless the selector is {@link Selector#PORT_GUID}
     * @param atIndex0 whether the P_Key goes first in the ports' tables
     * @param line where it is given, or 0 if it is only implied
     */
    public record Member(Selector selector, long portGuid, Membership membership, boolean atIndex0, int line) {}

    public Partition {
        if (pkey < 1 || pkey > DEFAULT_PKEY) {
            throw new InputException("a P_Key is 0x0001 to 0x7fff, not " + formatPkey(pkey));
        }
        members = List.copyOf(members);
        groups = List.copyOf(groups);
    }

    /** Returns {@code 0x} and four hex digits. */
    public static String formatPkey(int pkey) {
        return "0x" + HexFormat.of().toHexDigits((short) pkey);
    }

    public boolean isDefault() {
        return pkey == DEFAULT_PKEY;
    }

    /** Returns the name and the P_Key, as in {@code storage (0x0010)}. */
    @Override
    public String toString() {
        return name.isEmpty() ? formatPkey(pkey) : name + " (" + formatPkey(pkey) + ")";
    }
}
