package org.ibtwin.fabric.internal;

import org.ibtwin.fabric.InputException;

/** Refuses work that cannot fit into the JVM's memory, before any time is spent on it. */
public final class Heap {
    private static final int MIB = 1 << 20;
    private static final int GIB = 1 << 30;

    /** What work takes in the end, with its garbage, is a few times what it is sure to hold. */
    private static final int ADVISED_FACTOR = 4;

    private Heap() {}

    /**
     * Makes sure that there is room for {@code leastBytes} more. That must be a lower bound, so that work which fits is
     * never refused.
     *
     * @param otherWay is added to the advice to allow more, as in {@code ", or use fewer hosts"}
     */
    public static void require(long leastBytes, String work, String otherWay) {
        long mostBytes = Runtime.getRuntime().maxMemory();
        if (usedBytes() + leastBytes <= mostBytes) {
            return;
        }
        System.gc();
        long neededBytes = usedBytes() + leastBytes;
        if (neededBytes > mostBytes) {
            throw new InputException(work + " needs at least " + neededBytes / MIB + " MiB of memory, and Java may use "
                    + mostBytes / MIB + " MiB; allow more, as with IBTWIN_JAVA_OPTS=-Xmx"
                    + Math.ceilDiv(neededBytes, GIB / ADVISED_FACTOR) + "g" + otherWay);
        }
    }

    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
