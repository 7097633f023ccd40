package org.ibtwin.sim.internal.engine;

import java.util.Arrays;

/**
 * The events of one window, sorted into a run for each unit that has any.
 *
 * <p>Two counting sorts, roughly by time and then by unit, leave each run so nearly in order that an {@link Agenda}
 * finishes the job in about linear time. Neither has a branch to mispredict, which is what a heap pays for.
 */
final class Batch {
    private static final int TIME_BINS = 256;

    /** Below this size, going through the bins costs more than it saves. */
    private static final int WORTH_BINNING = 128;

    private final int binShift;
    private final int[] binPosition = new int[TIME_BINS];
    private final int[] unitPosition;
    private final long[] busyUnits;
    private final int[] runUnit;
    private final int[] runStart;
    private long[] events = new long[64];
    private int[] units = new int[64];
    private long[] spareEvents = new long[64];
    private int[] spareUnits = new int[64];
    private int size;
    private int runs;

    Batch(int unitCount, long windowPs) {
        unitPosition = new int[unitCount];
        busyUnits = new long[Math.ceilDiv(unitCount, Long.SIZE)];
        runUnit = new int[unitCount];
        runStart = new int[unitCount + 1];
        binShift = Long.SIZE - Long.numberOfLeadingZeros(windowPs / TIME_BINS);
    }

    void clear() {
        for (int run = 0; run < runs; run++) {
            unitPosition[runUnit[run]] = 0;
        }
        if (size >= WORTH_BINNING) {
            Arrays.fill(binPosition, 0);
        } else {
            for (int i = 0; i < size; i++) {
                binPosition[bin(events[i])] = 0;
            }
        }
        size = 0;
        runs = 0;
    }

    /** Adds a row of pairs, each an event and its unit. */
    void addPairs(long[] pairs, int from, int to) {
        if (size + (to - from) / 2 > events.length) {
            grow(2 * size + to - from);
        }
        int count = size;
        for (int at = from; at < to; at += 2) {
            long event = pairs[at];
            int unit = (int) pairs[at + 1];
            events[count] = event;
            units[count++] = unit;
            unitPosition[unit]++;
            binPosition[bin(event)]++;
            busyUnits[unit >>> 6] |= 1L << unit;
        }
        size = count;
    }

    void sort() {
        if (size >= WORTH_BINNING) {
            sortByTimeBin();
        }
        layOutRuns();
        sortByUnit();
    }

    int size() {
        return size;
    }

    int runs() {
        return runs;
    }

    int unit(int run) {
        return runUnit[run];
    }

    /** Returns the position of a run's first event. The run ends where the next starts. */
    int start(int run) {
        return runStart[run];
    }

    long event(int position) {
        return events[position];
    }

    private void sortByTimeBin() {
        for (int bin = 0, start = 0; bin < TIME_BINS; bin++) {
            int count = binPosition[bin];
            binPosition[bin] = start;
            start += count;
        }
        for (int i = 0; i < size; i++) {
            int to = binPosition[bin(events[i])]++;
            spareEvents[to] = events[i];
            spareUnits[to] = units[i];
        }
        swapEvents();
        int[] sorted = spareUnits;
        spareUnits = units;
        units = sorted;
    }

    private void layOutRuns() {
        for (int word = 0; runStart[runs] < size; word++) {
            for (long bits = busyUnits[word]; bits != 0; bits &= bits - 1) {
                int unit = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                runUnit[runs] = unit;
                runStart[runs + 1] = runStart[runs] + unitPosition[unit];
                unitPosition[unit] = runStart[runs++];
            }
            busyUnits[word] = 0;
        }
    }

    private void sortByUnit() {
        for (int i = 0; i < size; i++) {
            spareEvents[unitPosition[units[i]]++] = events[i];
        }
        swapEvents();
    }

    private int bin(long event) {
        return Events.offsetPs(event) >>> binShift;
    }

    private void swapEvents() {
        long[] sorted = spareEvents;
        spareEvents = events;
        events = sorted;
    }

    private void grow(int capacity) {
        events = Arrays.copyOf(events, capacity);
        units = Arrays.copyOf(units, capacity);
        spareEvents = new long[capacity];
        spareUnits = new int[capacity];
    }
}
