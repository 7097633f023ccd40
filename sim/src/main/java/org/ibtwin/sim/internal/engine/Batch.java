package org.ibtwin.sim.internal.engine;

import java.util.Arrays;

/**
 * The events of one window, handed out unit by unit.
 *
 * <p>Two counting sorts, roughly by time and then by unit, leave each unit's events so nearly in order that its {@link
 * Agenda} finishes the job in about linear time. Neither has a branch to mispredict, which is what a heap pays for.
 */
final class Batch {
    static final int NO_UNIT = -1;

    private static final int TIME_BINS = 256;

    /** Below this size, going through the bins costs more than it saves. */
    private static final int WORTH_BINNING = 128;

    private final int binShift;
    private final int[] binPosition = new int[TIME_BINS];
    private final int[] unitPosition;
    private final long[] busyUnits;
    private long[] events = new long[64];
    private int[] units = new int[64];
    private long[] spareEvents = new long[64];
    private int[] spareUnits = new int[64];
    private int size;
    private int handedOut;
    private int busyWord;

    Batch(int unitCount, long windowPs) {
        unitPosition = new int[unitCount];
        busyUnits = new long[Math.ceilDiv(unitCount, Long.SIZE)];
        binShift = Long.SIZE - Long.numberOfLeadingZeros(windowPs / TIME_BINS);
    }

    void add(int unit, long event) {
        if (size == events.length) {
            grow();
        }
        events[size] = event;
        units[size++] = unit;
        unitPosition[unit]++;
        busyUnits[unit >>> 6] |= 1L << unit;
    }

    /** Ends the adding, and returns the number of events. */
    int sort() {
        if (size >= WORTH_BINNING) {
            sortByTimeBin();
        }
        sortByUnit();
        return size;
    }

    /** Loads the agenda with the next unit's events and returns that unit. After the last, the batch is empty. */
    int next(Agenda agenda) {
        if (handedOut == size) {
            size = 0;
            handedOut = 0;
            busyWord = 0;
            return NO_UNIT;
        }
        while (busyUnits[busyWord] == 0) {
            busyWord++;
        }
        int unit = busyWord * Long.SIZE + Long.numberOfTrailingZeros(busyUnits[busyWord]);
        busyUnits[busyWord] &= busyUnits[busyWord] - 1;
        agenda.load(events, handedOut, unitPosition[unit]);
        handedOut = unitPosition[unit];
        unitPosition[unit] = 0;
        return unit;
    }

    private void sortByTimeBin() {
        Arrays.fill(binPosition, 0);
        for (int i = 0; i < size; i++) {
            binPosition[bin(events[i])]++;
        }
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

    private void sortByUnit() {
        for (int word = 0, start = 0; start < size; word++) {
            for (long bits = busyUnits[word]; bits != 0; bits &= bits - 1) {
                int unit = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                int count = unitPosition[unit];
                unitPosition[unit] = start;
                start += count;
            }
        }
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

    private void grow() {
        events = Arrays.copyOf(events, 2 * size);
        units = Arrays.copyOf(units, 2 * size);
        spareEvents = new long[2 * size];
        spareUnits = new int[2 * size];
    }
}
