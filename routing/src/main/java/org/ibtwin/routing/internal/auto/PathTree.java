package org.ibtwin.routing.internal.auto;

/**
 * Paths outward from one switch, as channels. Each channel starts at that switch, or where an earlier one ends. Packets
 * travel them backwards, which changes neither their price nor the lanes that allow them.
 */
@SuppressWarnings("ArrayRecordComponent") // Thousands are made and walked in the inner loop; none is compared.
record PathTree(int home, int[] channels) {
    boolean contains(int channel) {
        for (int c : channels) {
            if (c == channel) {
                return true;
            }
        }
        return false;
    }
}
