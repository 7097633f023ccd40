package org.ibtwin.manager.internal;

/**
 * How long packets may wait. A time is a code n for 4.096 us times 2^n. In a switch, 20 and above mean for ever.
 *
 * @param subnetTimeout the longest way of a packet through the subnet, as told to end ports
 * @param switchLifetime the longest stay of a packet in a switch
 * @param headOfQueue the longest wait at the head of a queue towards another switch
 * @param leafHeadOfQueue the same towards an adapter or router
 * @param stallCount after how many such discards in a row a lane towards another switch is stalled
 * @param leafStallCount the same towards an adapter or router
 */
public record Lifetimes(
        int subnetTimeout,
        int switchLifetime,
        int headOfQueue,
        int leafHeadOfQueue,
        int stallCount,
        int leafStallCount) {
    /** Those of OpenSM. */
    public static final Lifetimes DEFAULT = new Lifetimes(18, 18, 18, 16, 7, 7);

    public Lifetimes {
        for (int code : new int[] {subnetTimeout, switchLifetime, headOfQueue, leafHeadOfQueue}) {
            ManagerOptions.requireRange("the code of a lifetime", code, 0, 31);
        }
        for (int count : new int[] {stallCount, leafStallCount}) {
            ManagerOptions.requireRange("a stall count", count, 0, 7);
        }
    }
}
