package org.ibtwin.fabric;

/** The unicast address space. */
public final class Lids {
    /** What a port has before a subnet manager gives it a LID. */
    public static final int NONE = 0;

    public static final int MAX_UNICAST = 0xBFFF;
    public static final int MAX_LMC = 7;

    private Lids() {}

    /** Tells whether a port may own the 2^lmc LIDs that start at {@code baseLid}. */
    public static boolean isValid(int baseLid, int lmc) {
        return baseLid > NONE && baseLid <= MAX_UNICAST && baseLid % (1 << lmc) == 0;
    }
}
