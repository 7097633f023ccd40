package org.ibtwin.sim.internal;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The order in which a port serves its lanes.
 *
 * @param highLimit how many times 4 KiB the high table may send before the low one gets a packet through
 */
public record Arbitration(List<Entry> high, List<Entry> low, int highLimit) {
    public static final int NO_LIMIT = 255;

    /** A turn of one lane. Its weight is in blocks of 64 bytes, and above 0. */
    public record Entry(int lane, int weight) {}

    /** Tells whether the lanes in a bit mask all have the same weight in each table. */
    public boolean treatsAlike(int lanes) {
        return IntStream.range(0, Integer.SIZE)
                        .filter(lane -> (lanes >> lane & 1) != 0)
                        .mapToObj(lane -> List.of(weightOf(lane, high), weightOf(lane, low)))
                        .distinct()
                        .count()
                <= 1;
    }

    private static int weightOf(int lane, List<Entry> table) {
        return table.stream()
                .filter(entry -> entry.lane == lane)
                .mapToInt(Entry::weight)
                .sum();
    }
}
